// Parameters: float x[]
float gpu(int i) { return exp(-x(i)) * sin(8.0 * x(i)) + log(2.0 + x(i)); }
