// Parameters: double a[], double b[]
double gpu(int i) { return a(i) + b(i); }
