#version 120
uniform mat4 eyeToWorld;
varying vec3 position; // Both in world axes.
varying vec3 normal;

void main()
{
    position = (eyeToWorld * (gl_ModelViewMatrix * gl_Vertex)).xyz;
    normal = mat3(eyeToWorld) * (gl_NormalMatrix * gl_Normal);
    gl_Position = ftransform();
}
