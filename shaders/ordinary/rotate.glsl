// Parameters: clamp float image[n][n], float sine, float cosine
float gpu(int row, int col) {
    float middle = 0.5 * n, y = row - middle, x = col - middle;
    return sample(image, vec2(middle + cosine * y - sine * x, middle + sine * y + cosine * x));
}
