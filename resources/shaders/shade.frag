// Shadows on the ground, painted over it only where they can fall.
void main()
{
    gl_FragColor = vec4(0.05, 0.07, 0.11, 0.3 * (1.0 - softSunlightAt(position)));
}
