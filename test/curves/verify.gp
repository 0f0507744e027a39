\\ faults(row, partner) lists what is wrong with a row of the curve table. Rows are Maps; see verify.ts.
read("rules.gp");

has(row, key) = mapisdefined(row, key);
at(row, key) = mapget(row, key);

FAULTS = List();
require(ok, what) = if(!ok, listput(FAULTS, what)); ok;

\\ isprime gives a proof, and is most of the running time.
PRIMES = Map();
proven_prime(n) = if(!mapisdefined(PRIMES, n), mapput(PRIMES, n, isprime(n))); mapget(PRIMES, n);

is_quadratic(row) = has(row, "d") && type(at(row, "d")) == "t_VEC";
field_size(row) = at(row, "p")^(1 + is_quadratic(row));
trace_of(row) = field_size(row) + 1 - at(row, "h") * at(row, "r");
twist_order(row) = field_size(row) + 1 + trace_of(row);
twist_is(row, cofactor) = twist_order(row) % cofactor == 0 && proven_prime(twist_order(row) / cofactor);

element(row, value) = {
  my(p = at(row, "p"));
  if(is_quadratic(row), value[1] + value[2] * ffgen(Mod(1, p) * ('z^2 + 1), 'z), Mod(value, p));
}
coefficient(row, name) = element(row, at(row, name));
generator(row, name) = element(row, at(at(row, "generator"), name));

\\ An Edwards curve is y^2 = x^3 + 2(a + d) x^2 + (a - d)^2 x, through this map.
from_edwards(row, P) = {
  my(s = (coefficient(row, "a") - coefficient(row, "d")) * (1 + P[2]) / (1 - P[2]));
  [s, 2 * s / P[1]];
}

\\ The curve in PARI's form, which is [] if it is singular.
model(row) = {
  my(form = at(row, "form"));
  if(form == "weierstrass", return(ellinit([coefficient(row, "a"), coefficient(row, "b")])));
  if(form == "montgomery", return(ellinit([0, coefficient(row, "A"), 0, 1, 0])));
  my(a = coefficient(row, "a"), d = coefficient(row, "d"));
  ellinit([0, 2 * (a + d), 0, (a - d)^2, 0]);
}

\\ A point with this u. It is not on the curve if u is on the twist.
lift_u(E, u) = my(ordinates = ellordinate(E, u)); [u, if(#ordinates, ordinates[1], 0)];

model_generator(row, E) = {
  my(form = at(row, "form"));
  if(form == "montgomery",
    return(if(has(at(row, "generator"), "v"), [generator(row, "u"), generator(row, "v")], lift_u(E, generator(row, "u")))));
  my(G = [generator(row, "x"), generator(row, "y")]);
  if(form == "edwards", from_edwards(row, G), G);
}

has_order(E, P, r) = ellisoncurve(E, P) && P != [0] && ellmul(E, P, r) == [0];

\\ Only one multiple of an r above 4 sqrt(q) lies in Hasse's interval, so a point of order r proves that #E = h r.
check_group(row, E, G) = {
  my(q = field_size(row), r = at(row, "r"), t = trace_of(row));
  require(has_order(E, G, r), "the generator has order r");
  require(r^2 > 16 * q && t^2 <= 4 * q, "the curve has h r points");
  require(t != 1 && t % at(row, "p") != 0, "the curve is neither anomalous nor supersingular");
  my(low_degrees = [k | k <- [1..1000], Mod(q, r)^k == 1]);
  if(at(row, "id") == "bn254",
    require(#low_degrees && low_degrees[1] == 12, "the embedding degree is 12"),
    require(#low_degrees == 0, "the embedding degree is above 1000"));
}

check_montgomery(row) = {
  my(p = at(row, "p"), r = at(row, "r"), A = coefficient(row, "A"));
  require(twist_is(row, 4), "the twist has 4 times a prime points");
  if(p % 4 == 3, require(issquare(A - 2) && !issquare(A + 2), "XEdDSA's curve is birational and complete"));
  if(!has(row, "clamp"),
    return(require(ladder_alpha(r) == 3 && (!has(row, "ladder_alpha") || at(row, "ladder_alpha") == 3), "alpha is 3")));
  my(clamp = at(row, "clamp"), step = 2^at(clamp, "clear_low_bits"), least = 2^at(clamp, "top_bit"));
  my(clamped_multiples = n -> [k * step * n | k <- [1..2 * least \ (step * n)], k * step * n >= least]);
  require(step == at(row, "h") && least == 2^exponent(p), "clamping clears the cofactor and has the length of p");
  require(clamped_multiples(r) == if(step == 4, [4 * r], []) && clamped_multiples(twist_order(row) / 4) == [],
    "no clamped scalar but 4r is a multiple of a large order");
}

check_edwards(row, paper) = {
  my(complete = issquare(coefficient(row, "a")) && !issquare(coefficient(row, "d")));
  require(complete == (paper != "bos" && paper != "faz-hernandez") && (!has(row, "complete") || at(row, "complete") == complete),
    "the addition law is complete exactly where that is claimed");
}

check_partner(row, partner, E) = {
  my(kind = at(at(row, "partner"), "kind"));
  require(vector(3, i, my(key = ["p", "r", "h"][i]); at(row, key) == at(partner, key)) == [1, 1, 1],
    "the partner has the same field and order");
  require((E.j == model(partner).j) == (kind != "4-isogeny"), "the partner is isomorphic, unless it is 4-isogenous");
  if(at(row, "form") != "edwards", return);
  my(x = generator(row, "x"), y = generator(row, "y"), M = model(partner));
  my(u = if(kind == "4-isogeny", y^2 / x^2, -coefficient(row, "a") * (1 + y) / (1 - y)));
  require(has_order(M, lift_u(M, u), at(row, "r")), "the generator maps into the partner's subgroup");
  if(at(at(row, "origin"), "paper") == "bos",
    require(coefficient(row, "a") == -1 && coefficient(row, "d") == -(coefficient(partner, "A") + 2) / 4, "d = -(A + 2)/4"),
    require(u == generator(partner, "u"), "the generator maps to the partner's"));
}

check_origin(row) = {
  my(origin = at(row, "origin"), paper = at(origin, "paper"), p = at(row, "p"), h = at(row, "h"));
  if(paper == "none", return);
  if(paper == "faz-hernandez",
    return(require(!vecmax(vector(8, cofactor, twist_is(row, cofactor))), "the twist is not of nearly prime order")));
  my(is_weierstrass = at(row, "form") == "weierstrass");
  require(h == if(is_weierstrass, 1, 4) && twist_is(row, h), "the curve and its twist have the least cofactors");
  if(!is_weierstrass, require(has_large_embedding_degree(p, at(row, "r")), "the embedding degree is at least (r - 1)/100"));
  if(paper != "bos", return);
  require(p == bos_prime(at(origin, "bits"), at(origin, "shape"))[1], "p follows from the rule");
  require(trace_of(row) > 1, "the trace is above 1");
  if(is_weierstrass, require(coefficient(row, "a") == -3, "a = -3"));
}

\\ The images of the generator under 1, Phi, Psi and Psi Phi (Faz-Hernandez, Longa and Sanchez), or under 1 and Phi.
endomorphism_images(row) = {
  my(G = [generator(row, "x"), generator(row, "y")], x = G[1], y = G[2], p = at(row, "p"));
  if(!is_quadratic(row), return([G, [element(row, at(at(row, "glv"), "beta")) * x, y]]));
  my(constants = at(row, "endomorphisms"), constant = name -> element(row, at(constants, name)));
  my(Phi = [-x * (constant("alpha") * y^2 + constant("theta")) / (2 * y),
            (constant("phi") * y^2 + constant("gamma")) / (constant("mu") * y^2 - constant("phi"))]);
  my(Psi = P -> [constant("psi") * P[1]^p, P[2]^-p]);
  [from_edwards(row, P) | P <- [G, Phi, Psi(G), Psi(Phi)]];
}

\\ Write (k, 0, ...) as the sum of k w_i b_i, for the basis b. Rounding takes an integer within
\\ 1/2 + k |w_i - rounding_i / 2^shift| of each k w_i, and the parts of k are the sum of those errors times b_i.
check_decomposition(row, E, G) = {
  my(glv = at(row, "glv"), r = at(row, "r"), eigenvalues = at(glv, "eigenvalues"), basis = matconcat(at(glv, "basis")~));
  require([ellmul(E, G, k) | k <- eigenvalues] == endomorphism_images(row), "the endomorphisms have their eigenvalues");
  if(!require(abs(matdet(basis)) == r && basis * eigenvalues~ % r == 0, "the basis spans the decompositions of 0"), return);
  my(w = (1 / basis)[1, ], approximation = at(glv, "rounding") / 2^at(glv, "shift"));
  my(errors = vector(#w, i, 1/2 + 2^(exponent(r) + 1) * abs(w[i] - approximation[i])));
  my(bounds = floor(errors * abs(basis)));
  my(claimed = if(has(glv, "bounds"), at(glv, "bounds"), bounds));
  require(vecmin(claimed - bounds) >= 0 && vecmax(claimed) < 2^at(glv, "max_bits"), "the parts are within their bounds");
}

check_row(row, partner) = {
  if(!require(proven_prime(at(row, "p")) && proven_prime(at(row, "r")), "p and r are prime"), return);
  my(E = model(row), form = at(row, "form"));
  if(!require(#E, "the curve is not singular"), return);
  my(G = model_generator(row, E));
  check_group(row, E, G);
  check_origin(row);
  if(form == "montgomery", check_montgomery(row));
  if(form == "edwards", check_edwards(row, at(at(row, "origin"), "paper")));
  if(has(row, "partner") && require(partner != 0, "the partner is in the table"), check_partner(row, partner, E));
  if(has(row, "glv"), check_decomposition(row, E, G));
}

faults(row, partner) = FAULTS = List(); check_row(row, partner); Vec(FAULTS);
