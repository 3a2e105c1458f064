"""What is built around the training loop: whole runs, their checks, and measures of a fit."""
