// Parameters: int starts[], int columns[], float values[], float x[]
float gpu(int row) {
    float sum = 0.0;
    for (int at = starts(row); at < starts(row + 1); ++at) sum += values(at) * x(columns(at));
    return sum;
}
