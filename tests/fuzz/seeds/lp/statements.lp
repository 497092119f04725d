/* a comment */
min: 3x + 2.5 y - 1;
c1: x + 1 >= 2 y - z; // another
-5 <= x <= 5;
2 y <= 9;
int x, y;
bin z;
free y;
