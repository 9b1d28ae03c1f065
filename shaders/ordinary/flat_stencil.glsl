// Parameters: float a[], int n
float gpu(int i) { return a(i - n) + a(i + n) + a(i - 1) + a(i + 1) - 4.0 * a(i); }
