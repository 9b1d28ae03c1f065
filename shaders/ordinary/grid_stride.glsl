// Parameters: float x[], float y[], float a
float gpu(int i) { return a * x(i) + y(i); }
