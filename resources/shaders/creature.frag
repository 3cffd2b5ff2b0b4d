uniform vec4 colour;
uniform float glow; // 1 would be wholly self-lit.
uniform vec3 eye;
uniform vec3 toSun;
uniform float shadowLift; // m. Keeps a surface from shadowing itself.

void main()
{
    vec3 outward = normalize(normal);
    vec3 toEye = normalize(eye - position);
    // Ghosts and props cast no shadows, and may stand outside the map of those that others cast.
    vec3 inMap = (worldToShadow * vec4(position, 1.0)).xyz;
    bool unshaded = colour.a < 1.0 || inMap != clamp(inMap, 0.0, 1.0);
    float sun = unshaded ? 1.0 : sunlightAt(position + outward * shadowLift);
    float light = 0.56 + 0.16 * outward.z + 0.46 * sun * max(dot(outward, toSun), 0.0);
    float shine = sun * 0.16 * pow(max(dot(outward, normalize(toSun + toEye)), 0.0), 32.0);
    gl_FragColor = vec4(colour.rgb * mix(light, 1.15, glow) + shine, colour.a);
}
