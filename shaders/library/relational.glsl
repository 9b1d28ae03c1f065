// Comparisons as functions: GLSL's, which give one bool for each component, and C's.

bool lessThan(number a, number b) { return a < b; }

bool lessThanEqual(number a, number b) { return a <= b; }

bool greaterThan(number a, number b) { return a > b; }

bool greaterThanEqual(number a, number b) { return a >= b; }

bool equal(number a, number b) { return a == b; }

bool equal(bool a, bool b) { return a == b; }

bool notEqual(number a, number b) { return a != b; }

bool notEqual(bool a, bool b) { return a != b; }

bool not(bool a) { return !a; }

bool any(boolN v) {
    bool found = false;
    for (int k = 0; k < v.length(); ++k) found = found || v[k];
    return found;
}

bool all(boolN v) { return !any(not(v)); }

bool isless(real a, real b) { return a < b; }

bool islessequal(real a, real b) { return a <= b; }

bool isgreater(real a, real b) { return a > b; }

bool isgreaterequal(real a, real b) { return a >= b; }

bool islessgreater(real a, real b) { return a != b && !isunordered(a, b); }

bool isunordered(real a, real b) { return isnan(a) || isnan(b); }
