"""The general method: any number of inputs, any box, and exact signs. Read it in this order.

subdivision   cuts the box along one unit after another
faces         which face borders which, and how a cut changes that
vertices      each unit's value at each vertex, with a bound on its error
exact         whole-number arithmetic, for the signs that those bounds leave in doubt
rank          drops the directions that the first layer ignores
sifting       for a box with too many faces to cut, such as that of 8 or 784 inputs
budget        refuses a count that would take too much time or memory
"""
