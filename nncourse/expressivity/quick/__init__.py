"""The sweep: a quick method for one input, or two in a finite box. It also gives cells to draw.

The general method cuts along one unit at a time. The sweep takes a whole layer at once, which is
several times quicker, and is what lets a layer have thousands of units. But it works in floating
point alone, so at a close call it gives up, and the general method starts again.

problem       rescales the network and the box, so that nothing overflows
sweep         carries the cells through the layers: start here
intervals     the cells, for one input
polygons      the cells, for two. `chords` cuts them, and `corners` finds where lines meet
ties          decides what is a close call
tracing       after one, turns the general method's answer into intervals or polygons
"""
