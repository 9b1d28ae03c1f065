// Divides by a uniform with a product and a shift. A divisor is (itself, its inverse, the shift, unused).

int quotient(int count, uvec4 divisor) {
    return int(fragpu_high_product(2u * uint(count), divisor.y) >> divisor.z);
}

int rest(int count, uvec4 divisor) { return count - quotient(count, divisor) * int(divisor.x); }
