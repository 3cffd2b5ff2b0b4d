// The shunting landscape as a heat map with contours, over the ground of its grid.
uniform sampler2D heights; // From 0 to 1, on a logarithmic scale.
uniform vec4 arena;        // The X and Y of its low corner, and its width and depth.
uniform vec3 focus;
uniform float horizon;

void main()
{
    float height = texture2D(heights, (position.xy - arena.xy) / arena.zw).r;
    vec3 colour = mix(mix(vec3(0.27, 0.45, 0.72), vec3(0.86, 0.42, 0.36), smoothstep(0.25, 0.8, height)),
                      vec3(1.0, 0.82, 0.25), smoothstep(0.78, 1.0, height));
    float level = height * 24.0;
    float contour = clamp(1.2 - abs(fract(level) - 0.5) / max(fwidth(level), 1e-5), 0.0, 1.0); // About a pixel wide.
    contour *= 1.0 - smoothstep(0.1, 0.4, fwidth(level));
    float fade = 1.0 - smoothstep(0.15, 1.0, distance(position, focus) / horizon);
    gl_FragColor = vec4(colour, (0.14 + 0.2 * height + 0.22 * contour) * fade);
}
