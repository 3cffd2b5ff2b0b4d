"""Runs an exported controller in MuJoCo, on the URDF file that it was evolved for, with no help from Zoopraxis.

    python3 walk_in_mujoco.py a1.urdf a1.json

The robot gets a free root, a floor and position actuators, and loses its visual meshes. All else is MuJoCo's default.
"""

import json
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np

TIMESTEP = 0.0005  # s, for which the controller's kp and kv are meant.
SECONDS = 10


def build_model(urdf: str, motors: list[dict[str, Any]]) -> Any:
    robot = ElementTree.parse(urdf).getroot()
    for link in robot.findall("link"):
        for visual in link.findall("visual"):
            link.remove(visual)
    ElementTree.SubElement(ElementTree.SubElement(robot, "mujoco"), "compiler", fusestatic="false")
    spec = mujoco.MjSpec.from_string(ElementTree.tostring(robot).decode())
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.worldbody.first_body().add_freejoint()
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
    for motor in motors:
        actuator = spec.add_actuator(target=motor["source_joint"], trntype=mujoco.mjtTrn.mjTRN_JOINT)
        actuator.biastype = mujoco.mjtBias.mjBIAS_AFFINE
        actuator.gainprm[0] = motor["kp"]
        actuator.biasprm[1:3] = -motor["kp"], -motor["kv"]
        actuator.forcerange = -motor["torque"], motor["torque"]
    return spec.compile()


def grounded_links(model: Any, data: Any) -> set[str]:
    """The floor is the first geom."""
    return {model.body(model.geom_bodyid[max(each.geom)]).name for each in data.contact if min(each.geom) == 0}


def signal(sensor: dict[str, Any], data: Any, grounded: set[str], seconds: float) -> Any:
    kind = sensor["name"][0]
    if kind == "T":
        return 1 if sensor["part"] in grounded else -1
    if kind == "A":
        angle = data.joint(sensor["source_joint"]).qpos[0] - sensor["offset"]
        return np.interp(angle, (sensor["low"], sensor["high"]), (-1, 1))
    if kind == "C":
        return np.sin(2 * np.pi * seconds / sensor["period"] + sensor["phase"])
    return data.xmat[1][6 if kind == "P" else 7]


controller = json.loads(Path(sys.argv[2]).read_text())
model = build_model(sys.argv[1], controller["motors"])
data = mujoco.MjData(model)
for motor in controller["motors"]:
    data.joint(motor["source_joint"]).qpos = motor["offset"]
mujoco.mj_forward(model, data)
while grounded_links(model, data):
    data.qpos[2] += 0.001
    mujoco.mj_forward(model, data)

values: dict[str, float] = {}
touched: set[str] = set()
for step in range(round(SECONDS / controller["step"])):
    grounded = grounded_links(model, data)
    touched |= grounded
    values |= {each["name"]: signal(each, data, grounded, step * controller["step"]) for each in controller["sensors"]}
    for layer in controller["layers"]:
        sums = {
            neuron["name"]: neuron["bias"] + sum(w * values.get(source, 0) for source, w in neuron["weights"].items())
            for neuron in layer["neurons"]
        }
        values |= {name: np.tanh(layer["slope"] * total) for name, total in sums.items()}
    data.ctrl[:] = [
        each["offset"] + np.interp(values[each["name"]], (-1, 1), (each["low"], each["high"]))
        for each in controller["motors"]
    ]
    mujoco.mj_step(model, data, round(controller["step"] / TIMESTEP))

print(f"In {SECONDS} s it went {data.qpos[0]:.1f} m forward and {data.qpos[1]:.1f} m to the left.")
print(f"It is {'upright' if data.xmat[1][8] > 0.7 else 'down'}, and touched the floor with {sorted(touched)}.")
