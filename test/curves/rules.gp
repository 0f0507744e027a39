\\ The rules of Bos, Costello, Longa and Naehrig, "Selecting Elliptic Curves for Cryptography".

\\ Section 2. Each gives the prime of that length, and its formula.
pseudo_mersenne_prime(bits) = {
  forstep(c = 1, oo, 4, if(ispseudoprime(2^bits - c), return([2^bits - c, Str("2^", bits, " - ", c)])));
}

\\ The paper writes alpha = 8 delta, but its example and its primes have alpha = 2s - 8 delta.
montgomery_friendly_prime(bits) = {
  my(twice_s = 64 * ceil(bits / 64));
  for(delta = 1, twice_s / 8,
    my(alpha = twice_s - 8 * delta, beta = bits - alpha);
    for(c = 1, 2^(beta - 1) - 1,
      my(p = 2^alpha * (2^beta - c) - 1);
      if(ispseudoprime(p), return([p, Str("2^", alpha, " (2^", beta, " - ", c, ") - 1")]))));
}

bos_prime(bits, shape) = if(shape == "mont", montgomery_friendly_prime(bits), pseudo_mersenne_prime(bits));

\\ Section 4.3: the least alpha that gives alpha r + k one length for every k from 1 to r - 1.
ladder_alpha(r) = for(alpha = 1, oo, if(exponent(alpha * r + 1) == exponent((alpha + 1) * r - 1), return(alpha)));

\\ (r - 1) / k, for the embedding degree k, but for prime factors above 2^16. Finding those would mean factoring r - 1,
\\ and each, l, is there with probability 1/l.
embedding_index(q, r) = {
  my(index = 1);
  forprime(l = 2, 2^16, while((r - 1) % (index * l) == 0 && Mod(q, r)^((r - 1) / (index * l)) == 1, index *= l));
  index;
}

\\ Section 3.2, after SafeCurves.
has_large_embedding_degree(q, r) = embedding_index(q, r) <= 100;
