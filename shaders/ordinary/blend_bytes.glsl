// Parameters: uint8 front[], uint8 back[], int weight
uint gpu(int i) { return (front(i) * uint(weight) + back(i) * uint(256 - weight)) >> 8; }
