// Parameters: vec4 bodies[n]
// A body is a position and a mass.
vec4 gpu(int i) {
    vec3 here = bodies(i).xyz, pull = vec3(0.0);
    for (int j = 0; j < n; ++j) {
        vec4 other = bodies(j);
        vec3 apart = other.xyz - here;
        float nearness = inversesqrt(dot(apart, apart) + 0.01);
        pull += apart * (other.w * nearness * nearness * nearness);
    }
    return vec4(pull, 0.0);
}
