predicate amk_table(array[int] of var int: x, array[int] of int: tuples);

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else amk_table(x, array1d(t)) endif;
