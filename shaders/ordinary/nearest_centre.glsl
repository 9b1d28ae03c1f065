// Parameters: float points[n][axes], float centres[count][axes]
// The squared distance to the nearest centre.
float gpu(int i) {
    float least = INFINITY;
    for (int centre = 0; centre < count; ++centre) {
        float squared = 0.0;
        for (int axis = 0; axis < axes; ++axis) {
            float apart = points(i, axis) - centres(centre, axis);
            squared += apart * apart;
        }
        if (squared < least) least = squared;
    }
    return least;
}
