"""The least code that does the job: state in numpy, and one instanced draw through pyglet's OpenGL."""

import sys

import pyglet

from tilewright_tools.benchmarks.probe import WINDOW, Figures, time_frames
from tilewright_tools.benchmarks.sprites import FRAMES, SIDE, bounce, columns

_VERTEX = f"""#version 330 core
layout(location = 0) in float x;
layout(location = 1) in float y;
out vec2 corner;
void main() {{
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    gl_Position = vec4((vec2(x, y) + corner * {SIDE}) / vec2{WINDOW} * 2 - 1, 0, 1);
}}"""
_FRAGMENT = """#version 330 core
in vec2 corner;
out vec4 color;
void main() { color = vec4(1, 0.84, 0, step(length(corner), 0.5)); }"""


def sprites(count: int) -> Figures:
    pyglet.options.headless, pyglet.options.debug_gl = sys.platform == "linux", False
    from pyglet import gl
    from pyglet.graphics.shader import Shader, ShaderProgram

    window, state = pyglet.window.Window(*WINDOW, visible=False), columns(count)
    program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
    program.use()
    layout, buffer = gl.GLuint(), gl.GLuint()
    gl.glGenVertexArrays(1, layout)
    gl.glGenBuffers(1, buffer)
    gl.glBindVertexArray(layout)
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
    gl.glBufferData(gl.GL_ARRAY_BUFFER, 8 * count, None, gl.GL_DYNAMIC_DRAW)
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
    for axis in (0, 1):
        gl.glEnableVertexAttribArray(axis)
        gl.glVertexAttribPointer(axis, 1, gl.GL_FLOAT, False, 0, 4 * count * axis)
        gl.glVertexAttribDivisor(axis, 1)

    def prepare() -> None:
        bounce(*state)
        for axis in (0, 1):
            gl.glBufferSubData(gl.GL_ARRAY_BUFFER, 4 * count * axis, 4 * count, state[axis].ctypes.data)

    def finish() -> None:
        window.clear()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)
        gl.glFinish()

    with program:
        return time_frames(prepare, finish, FRAMES)
