__kernel void run(__global float4* restrict out, __global const float4* restrict bodies, int n) {
    const int i = get_global_id(0);
    if (i >= n) return;
    const float3 here = bodies[i].xyz;
    float3 pull = 0;
    for (int j = 0; j < n; ++j) {
        const float4 other = bodies[j];
        const float3 apart = other.xyz - here;
        const float nearness = rsqrt(dot(apart, apart) + 0.01f);
        pull += apart * (other.w * nearness * nearness * nearness);
    }
    out[i] = (float4)(pull, 0);
}
