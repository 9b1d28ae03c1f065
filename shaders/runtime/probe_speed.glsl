// Parameters: float a[]
float gpu(int i) { return a(i) + float(i); }
