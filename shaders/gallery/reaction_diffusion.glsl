// Parameters: float supply, float decay, wrap vec2 state[][]
// The Gray-Scott model: two chemicals spread, and y grows by eating x.
void gpu(int row, int col, out vec2 next, out vec4 colour) {
    vec2 here = state(row, col);
    vec2 up = state(row - 1, col), down = state(row + 1, col);
    vec2 left = state(row, col - 1), right = state(row, col + 1);

    vec2 spread = vec2(0.2, 0.1) * (up + down + left + right - 4.0 * here);
    float eaten = here.x * here.y * here.y;
    vec2 flow = vec2(supply * (1.0 - here.x), -(supply + decay) * here.y);
    next = clamp(here + spread + flow + vec2(-eaten, eaten), 0.0, 1.0);

    // Light y as if it were a height.
    vec3 normal = normalize(vec3(left.y - right.y, up.y - down.y, 0.2));
    float light = max(dot(normal, vec3(-0.48, -0.6, 0.64)), 0.0);
    vec3 sea = vec3(0.02, 0.13, 0.25), coral = vec3(1.0, 0.47, 0.36);
    vec3 ground = mix(sea, coral, smoothstep(0.08, 0.3, here.y));
    colour = vec4(ground * (0.4 + 0.8 * light) + 0.3 * pow(light, 24.0), 1.0);
}
