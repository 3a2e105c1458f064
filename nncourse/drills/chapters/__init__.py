"""The book's drills, with a file for each of its parts."""
