\\ The papers' searches for a curve. Each rule takes the prime and a candidate, the coefficient's absolute value, and gives
\\ the coefficient if the curve is acceptable, or else 0.
read("rules.gp");

note(text) = write("/dev/stderr", text);

\\ The trace, if the curve and its twist both have h times a prime points, or else 0. With a negative argument, ellsea
\\ gives up as soon as a small prime that does not divide h divides either order.
twist_secure_trace(E, p, h) = {
  my(order = ellsea(E, -h), twist = 2 * p + 2 - order);
  if(order && order % h == 0 && ispseudoprime(order / h) && ispseudoprime(twist / h), p + 1 - order, 0);
}

\\ For p = 3 mod 4, both orders are 4 mod 8 exactly when A - 2 is a square and A + 2 is not. That leaves one point of
\\ order 2, and the points of order 4 have u = -1, which is no square, so they are not doubles.
montgomery_trace(p, A) = {
  if(kronecker(A - 2, p) != 1 || kronecker(A + 2, p) != -1, return(0));
  twist_secure_trace(ellinit([0, A, 0, 1, 0], p), p, 4);
}

\\ Nath and Sarkar, section 3: the least positive A with cofactors (4, 4).
nath_sarkar(p, A) = if(montgomery_trace(p, A), A, 0);

\\ Bos et al., section 3.1: y^2 = x^3 - 3x + b and its twist have prime order, and b's sign makes the trace positive.
bos_weierstrass(p, b) = {
  my(t = if(b == 2, 0, twist_secure_trace(ellinit([-3, b], p), p, 1)));
  if(abs(t) > 1, sign(t) * b, 0);
}

\\ Bos et al., section 3.2: A = -6, -10, ..., with cofactors (4, 4), a trace above 1 and a large embedding degree.
bos_montgomery(p, n) = {
  my(t = if(n % 4 == 2 && n > 2, montgomery_trace(p, -n), 0));
  if(t == 0, return(0));
  if(t < 0, note(Str("A = ", -n, " has the cofactors, but a negative trace")); return(0));
  my(r = (p + 1 - t) / 4);
  if(has_large_embedding_degree(p, r), return(-n));
  note(Str("A = ", -n, " has the cofactors, but its embedding degree is (r - 1)/", embedding_index(p, r)));
  0;
}

\\ The first coefficient that the rule accepts, or 0. It reports progress every few seconds.
search(rule, p, first, last) = {
  my(start = getwalltime(), reported = start);
  for(n = first, last,
    if(getwalltime() - reported > 5000,
      reported = getwalltime();
      note(Str("at ", n, " after ", (reported - start) \ 1000, " s")));
    my(found = rule(p, n));
    if(found, return(found)));
  0;
}
