// Satin paint under a warm sun, with light from the sky and from the ground, and a bright rim.
uniform float stature; // m: the subject's height.
uniform float saturation;

void main()
{
    vec3 outward = normalize(normal);
    vec3 toEye = normalize(eye - position);
    float sunlit = clamp(0.2 + 0.8 * dot(outward, toSun), 0.0, 1.0);
    float sheltered = clamp(1.0 - 5.0 * position.z / stature, 0.0, 1.0) * clamp(0.4 - outward.z, 0.0, 1.0);
    vec3 light = (0.54 + 0.1 * outward.z - 0.25 * sheltered) * mix(vec3(1.0), vec3(0.94, 0.99, 1.1), saturation) +
                 0.58 * sunlit * mix(vec3(1.0), vec3(1.06, 1.0, 0.88), saturation);
    float gloss = max(dot(outward, normalize(toSun + toEye)), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    float rim = 1.0 - max(dot(outward, toEye), 0.0);
    rim *= rim * rim;
    gl_FragColor = vec4(paint.rgb * light + 0.06 * gloss + 0.24 * gloss * gloss * gloss * gloss +
                        0.2 * rim * (0.6 + 0.4 * outward.z), paint.a);
}
