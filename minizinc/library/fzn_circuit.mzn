include "all_different.mzn";

% Each arc, but those into the first node, leads to a later place (Miller, Tucker and Zemlin 1960).
predicate fzn_circuit(array[int] of var int: x) =
  let {
    set of int: S = index_set(x);
    array[S] of var 1..card(S): place;
  } in
  all_different(x) /\ place[min(S)] = 1 /\
  forall (i in S) (x[i] in S /\ x[i] != i) /\
  forall (i in S, j in S intersect dom(x[i]) where j != i /\ j != min(S)) (
    x[i] = j -> place[i] < place[j]
  );
