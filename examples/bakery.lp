\ How many trays of each to bake, and whether to hire the second oven
Maximize
 profit: 12.5 bread + 20.25 cakes + 9 rolls - 30 oven
Subject To
 flour: 2.5 bread + 1.5 cakes + 2 rolls <= 24
 hours: 0.75 bread + 1.5 cakes + 0.5 rolls - 4 oven <= 8
Bounds
 rolls >= 2
General
 bread cakes rolls
Binary
 oven
End
