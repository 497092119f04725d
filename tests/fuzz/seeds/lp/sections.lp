Maximize
 gain: 1.5 x[1,2] - 2e1 y + z + 4
Subject To
 a: -1 <= x[1,2] + .25 y <= 7
 b: y = 1 -> z + w >= 2
 u - 3 z = 1
Bounds
 -inf <= z <= 9
 u free
 w = 2
General
 z
Binary
 x[1,2] y
Semi-Continuous
End
