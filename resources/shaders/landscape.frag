// The shunting landscape as a heat map with contours, over the ground of its grid.
uniform sampler2D heights; // From 0 to 1, on a logarithmic scale.
uniform float side;        // Its cells, which are centred on whole metres.
uniform float wash;        // 0 leaves out the cool colours, which could be taken for water.

void main()
{
    float height = texture2D(heights, (position.xy + 0.5) / side).r;
    vec3 colour = mix(mix(vec3(0.27, 0.45, 0.72), vec3(0.86, 0.42, 0.36), smoothstep(0.25, 0.8, height)),
                      vec3(1.0, 0.82, 0.25), smoothstep(0.78, 1.0, height));
    float level = height * 24.0;
    float contour = clamp(1.2 - abs(fract(level) - 0.5) / max(fwidth(level), 1e-5), 0.0, 1.0); // About a pixel wide.
    contour *= 1.0 - smoothstep(0.1, 0.4, fwidth(level));
    float opacity = mix(0.3 * height * height, 0.14 + 0.2 * height, wash) + 0.22 * contour;
    gl_FragColor = vec4(mix(vec3(1.0, 0.92, 0.55), colour, wash), opacity * clearness());
}
