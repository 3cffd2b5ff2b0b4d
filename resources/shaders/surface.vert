#version 120
varying vec3 position; // Both in world axes, as all meshes are.
varying vec3 normal;
varying vec4 paint;

void main()
{
    position = gl_Vertex.xyz;
    normal = gl_Normal;
    paint = gl_Color;
    gl_Position = ftransform();
}
