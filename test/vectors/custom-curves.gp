\\ Prints custom-curves.json: gp -q -f custom-curves.gp < /dev/null > custom-curves.json; npm run format
\\ Every curve has complex multiplication by an order of class number one, so its size follows from 4p = t^2 + Dv^2.
default(parisize, 10^8);
setrand(1);

J = Map([3, 0; 4, 1728; 7, -3375; 8, 8000; 11, -32768; 19, -884736; 43, -884736000]);

\\ A twist with h * r points and a generator of order r, or 0.
withOrder(p, D, h, r) = {
  my(model = ellinit(ellfromj(mapget(J, D))), a = -27 * model.c4, b = -54 * model.c6);
  for (c = 1, 200,
    my(E = ellinit(if (D == 3, [0, c], D == 4, [c, 0], [a * c^2, b * c^3]), p), G = ellmul(E, random(E), h));
    if (G != [0] && ellmul(E, G, r) == [0], return(lift([p, E.a4, E.a6, r, h, G[1], G[2]]))));
  0;
}

\\ Steps p from `start` until a curve has cofactor h and an r that `wanted` accepts.
search(start, step, D, h, wanted = r -> 1) = {
  forstep (p = start, if (step > 0, oo, 0), step,
    if (kronecker(-D, p) != 1 || !ispseudoprime(p), next);
    my(solution = qfbcornacchia(D, 4 * p));
    if (!#solution, next);
    foreach([-1, 1] * solution[1], t,
      my(r = (p + 1 - t) / h);
      if (denominator(r) == 1 && wanted(r) && ispseudoprime(r), return(withOrder(p, D, h, r)))));
}

longOrder(bits, D) = search(2^bits - 1, -2, D, 1, r -> r > 2^bits);
anywhere(bits, D, h, twos = 1) = search((2^(bits - 1) + random(2^(bits - 2))) >> twos << twos + 1, 2^twos, D, h);

anomalous() = forstep (v = 2^95 + 1, oo, 2, my(p = (1 + 11 * v^2) / 4); if (ispseudoprime(p), return(withOrder(p, 11, 1, p))));
supersingular() = forprime (r = 2^190, oo, if (ispseudoprime(4 * r - 1), return(withOrder(4 * r - 1, 4, 4, r))));

\\ Arnault's Carmichael number, which passes the Miller-Rabin test to each prime base up to 41.
pseudoprime() = {
  my(k = [1, 101, 113]);
  my(class = chinese([Mod(3, 8), -1 / Mod(k[3], k[2]), -1 / Mod(k[2], k[3])]));
  forprime (base = 3, 41,
    for (x = 1, base - 1,
      my(symbols = Set([kronecker(m * (x - 1) + 1, base) | m <- k]));
      if (#symbols == 1 && symbols[1], class = chinese(class, Mod(x, base)); break)));
  forstep (q = lift(class) + class.mod << 16, oo, class.mod,
    my(factors = [m * (q - 1) + 1 | m <- k]);
    if (vecmin(apply(ispseudoprime, factors)), return(vecprod(factors))));
}

FIELDS = ["p", "a", "b", "r", "h", "Gx", "Gy"];
show(rows) = strjoin([Str("\"", row[1], "\": {", strjoin([strprintf("\"%s\": \"0x%x\"", FIELDS[i], row[2][i]) | i <- [1..7]], ", "), "}") | row <- rows], ",\n");

{
  print("{\n\"good\": {\n", show([
    ["160 bits, r of 161", longOrder(160, 11)],
    ["161 bits, h = 8", anywhere(161, 7, 8)],
    ["192 bits, r of 193", longOrder(192, 19)],
    ["193 bits, h = 2", anywhere(193, 8, 2)],
    ["256 bits, r of 257", longOrder(256, 43)],
    ["257 bits, h = 3, a = 0", anywhere(257, 3, 3)],
    ["321 bits, h = 4, b = 0, p = 1 mod 2^70", anywhere(321, 4, 4, 70)],
    ["385 bits, h = 5", anywhere(385, 11, 5)],
    ["449 bits, h = 6", anywhere(449, 8, 6)],
    ["513 bits, h = 7", anywhere(513, 19, 7)],
    ["576 bits, r of 577", longOrder(576, 11)]
  ]), "},\n\"bad\": {\n", show([
    ["anomalous", anomalous()],
    ["supersingular", supersingular()],
    ["cofactor9", anywhere(192, 11, 9)],
    ["bits159", anywhere(159, 11, 1)],
    ["bits577", anywhere(577, 11, 1)]
  ]), "},\n", strprintf("\"pseudoprime\": \"0x%x\"\n}", pseudoprime()));
}
