// Parameters: f64 a[], f64 b[]
f64 gpu(int i) { return f64_add(a(i), b(i)); }
