// Rippling water that deepens from a line of foam, inside a sandy bank. The paint's alpha is the wetness.
uniform float time; // s
uniform float saturation;

void main()
{
    vec2 at = position.xy;
    float wet = paint.a + 0.035 * sin(2.3 * at.x + 1.7 * at.y) + 0.025 * sin(3.1 * at.y - 4.3 * at.x);
    float edge = fwidth(wet) + 1e-4;
    float ripple = sin(7.0 * at.x + 2.0 * sin(5.0 * at.y + 1.3 * time) - 2.0 * time) *
                   sin(6.0 * at.y + 2.0 * sin(3.0 * at.x - 0.9 * time) + 1.5 * time);
    ripple *= clamp(1.0 - 8.0 * fwidth(at.x + at.y), 0.0, 1.0);
    vec3 water = mix(mix(paint.rgb, vec3(0.6, 0.9, 0.9), 0.55), 0.9 * paint.rgb, smoothstep(0.5, 0.95, wet));
    water += 0.04 * ripple + 0.18 * smoothstep(0.75, 0.95, ripple);
    water = mix(vec3(0.95), water, smoothstep(0.5, 0.58, wet));
    vec3 bank = vec3(0.84, 0.75, 0.55) * (1.0 - 0.25 * smoothstep(0.3, 0.5, wet));
    vec3 colour = mix(bank, water, clamp((wet - 0.5) / edge + 0.5, 0.0, 1.0)) * (0.65 + 0.35 * groundColour.g);
    colour = mix(vec3(dot(colour, vec3(0.3, 0.6, 0.1))), colour, saturation);
    gl_FragColor = vec4(colour, smoothstep(0.07, 0.2, wet) * clamp(1.6 * clearness() - 0.2, 0.0, 1.0));
}
