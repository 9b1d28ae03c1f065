// Parameters: float a[], float b[]
float gpu(int i) { return a(i) + b(i); }
