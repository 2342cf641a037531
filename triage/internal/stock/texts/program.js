function f(a, b) { return a < b ? [a, "b"] : {k: b}; }
var s = "";
for (var i = 0; i < 3; i++) { if (i != 1) s = s + f(i, 1.5); }
print(s);
