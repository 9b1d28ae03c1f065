// The geometric functions, by their plain formulas: a square can overflow, which hypot avoids.

real dot(realN a, realN b) {
    real sum = a[0] * b[0];
    for (int k = 1; k < a.length(); ++k) sum += a[k] * b[k];
    return sum;
}

real3 cross(real3 a, real3 b) { return a.yzx * b.zxy - b.yzx * a.zxy; }

real length(realN v) { return v.length() == 1 ? abs(v[0]) : sqrt(dot(v, v)); }

real distance(realN a, realN b) { return length(a - b); }

realN normalize(realN v) { return v / length(v); }

realN faceforward(realN normal, realN incident, realN reference) {
    return dot(reference, incident) < 0.0 ? normal : -normal;
}

realN reflect(realN incident, realN normal) { return incident - 2.0 * dot(normal, incident) * normal; }

// Zero where the ray is wholly reflected.
realN refract(realN incident, realN normal, real ratio) {
    real along = dot(normal, incident);
    real square = 1.0 - ratio * ratio * (1.0 - along * along);
    return square < 0.0 ? realN(0) : ratio * incident - (ratio * along + sqrt(square)) * normal;
}
