OBJSENSE
    MAX
ROWS
 N  gain
 L  row a
 E  b
 G  c
COLUMNS
    M         'MARKER'                 'INTORG'
    x         gain               1.5   row a                2
    y         b                   -3   c                  1e1
    z         c                    1
    M         'MARKER'                 'INTEND'
    u         b                    1
RHS
    RHS       row a                7   gain                -4
RANGES
    R         c                  2.5
BOUNDS
 UP B         y                    9
 MI B         y
 BV B         x
 FR B         u
ENDATA
