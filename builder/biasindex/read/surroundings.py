"""Where a node stands, as bits. They are plain numbers, since a Flag is slow to test at every node."""

BOLD = 1
LINKED = 2
# Inside <main> or <article>.
IN_CONTENT = 4
# Inside a heading, a cell or a button.
IN_LINE = 8
# In markup that has no site around it.
KEEP_ALL = 16
