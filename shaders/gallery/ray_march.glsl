// Parameters: float time, float cells
// A ball carved from a gyroid, found by stepping along each pixel's ray.

float distance_to(vec3 p) {
    float sheet = abs(dot(sin(cells * p), cos(cells * p.yzx))) / cells;
    vec2 outside = vec2(0.6 * sheet - 0.012, length(p) - 0.98);
    return length(max(outside, 0.0)) - 0.02;
}

vec3 shade(vec3 p, vec3 ray, vec3 sun) {
    mat3 nudges = mat3(0.002);
    vec3 ahead;
    for (int axis = 0; axis < 3; ++axis) {
        ahead[axis] = distance_to(p + nudges[axis]);
    }
    vec3 normal = normalize(ahead - distance_to(p));
    float depth = smoothstep(0.55, 1.0, length(p));
    vec3 paint = mix(vec3(0.9, 0.1, 0.2), vec3(1.0, 0.7, 0.3), pow(depth, 6.0));
    float diffuse = max(dot(normal, sun), 0.0);
    float shine = pow(max(dot(reflect(ray, normal), sun), 0.0), 32.0);
    vec3 sky = vec3(0.03, 0.06, 0.16) * (1.0 + normal.y);
    return (paint * (0.06 + diffuse) + shine + sky) * (0.04 + depth * depth);
}

vec4 gpu(int row, int col) {
    vec2 size = vec2(extent_of(gpu, 1), extent_of(gpu, 0));
    vec2 at = (vec2(col, row) + 0.5 - 0.5 * size) / size.y;
    float c = cos(0.3 * time + 0.5), s = sin(0.3 * time + 0.5);
    mat3 turn = mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c);
    vec3 ray = turn * normalize(vec3(at.x, -at.y, -1.2));
    vec3 p = turn * vec3(0.0, 0.0, 3.0) + 1.95 * ray;

    float gap = 1.0;
    for (int step = 0; step < 64 && gap > 0.002 && dot(p, ray) < 1.0; ++step) {
        gap = distance_to(p);
        p += gap * ray;
    }
    vec3 colour = vec3(0.02, 0.025, 0.07) * max(1.0 - 1.3 * length(at), 0.0);
    if (gap < 0.01) colour = shade(p, ray, turn * vec3(-0.48, 0.6, 0.64));
    return vec4(sqrt(colour), 1.0);
}
