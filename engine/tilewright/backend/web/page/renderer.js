// Draws a frame's quads with WebGL2, in one call.

import { withBytes } from "./bytes.js";

const QUAD_BYTES = 80;

export class Renderer {
  /** `restored` is called when a lost context is back, with an empty atlas. */
  constructor(canvas, gl, restored) {
    this.canvas = canvas;
    this.gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.start(...this.sources);
      restored();
    });
  }

  start(vertex, fragment) {
    const gl = this.gl;
    this.sources = [vertex, fragment];
    this.side = 0;
    if (gl.isContextLost()) return;
    const program = gl.createProgram();
    for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    this.viewport = gl.getUniformLocation(program, "viewport");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (let location = 0; location < QUAD_BYTES / 16; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, QUAD_BYTES, 16 * location);
      gl.vertexAttribDivisor(location, 1);
    }
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  upload(side, x, y, width, height, image) {
    const gl = this.gl;
    if (side !== this.side) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    this.side = side;
    // With a clear rim, since an emptied atlas keeps its texture, and filtering would reach what lay there.
    const rimmed = new Uint8Array(4 * (width + 2) * (height + 2));
    withBytes(image, (bytes) => {
      for (let row = 0; row < height; row++) {
        rimmed.set(bytes.subarray(4 * width * row, 4 * width * (row + 1)), 4 * ((width + 2) * (row + 1) + 1));
      }
    });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x - 1, y - 1, width + 2, height + 2, gl.RGBA, gl.UNSIGNED_BYTE, rimmed);
  }

  draw(quads, width, height, red, green, blue) {
    const { gl, canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const background = `rgb(${255 * red} ${255 * green} ${255 * blue})`;
    if (background !== this.background) document.body.style.background = this.background = background;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.viewport, width, height);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    withBytes(quads, (bytes) => {
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.DYNAMIC_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, bytes.length / QUAD_BYTES);
    });
  }
}
