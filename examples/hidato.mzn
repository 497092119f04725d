% Hidato: fill the grid with 1..n so that consecutive numbers touch, if only at a corner.
include "inverse.mzn";

array[int, int] of int: given = [|
   0,  0, 20,  0,  0 |
   0,  0,  0, 16, 18 |
  22,  0, 15,  0,  0 |
  23,  0,  1, 14, 11 |
   0, 25,  0,  0, 12 |];

set of int: Rows = index_set_1of2(given);
set of int: Columns = index_set_2of2(given);
int: n = length(given);
function int: cell(int: r, int: c) = (r - 1) * card(Columns) + c;

array[Rows, Columns] of var 1..n: number;
array[1..n] of var 1..n: place;

constraint inverse(array1d(number), place);
constraint forall (r in Rows, c in Columns where given[r, c] > 0) (number[r, c] = given[r, c]);
constraint forall (r in Rows, c in Columns, k in 1..n - 1) (
  number[r, c] = k -> exists (s in Rows, d in Columns where max(abs(r - s), abs(c - d)) = 1) (
    place[k + 1] = cell(s, d)
  )
);

solve satisfy;
output [show_int(3, number[r, c]) ++ if c = max(Columns) then "\n" else "" endif
        | r in Rows, c in Columns];
