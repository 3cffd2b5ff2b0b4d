#include "core/store/body_export.h"

#include "core/body/blueprint.h"
#include "core/body/body_file.h"
#include "core/body/mjcf.h"
#include "core/body/urdf.h"
#include "core/store/documents.h"

#include <ostream>

namespace zoo {

void saveBody(const std::shared_ptr<const Body>& body, const std::filesystem::path& path, Overwrite overwrite)
{
    const std::string extension = requireExtension(path, {".toml", ".urdf", ".xml"});
    refuseShippedBodyFile(path);
    const Settings usual = ExperimentRequest{body}.resolve().settings;
    writeFile(path, overwrite, [&](std::ostream& stream) {
        if (extension == ".toml")
            stream << body->source;
        else if (extension == ".urdf")
            writeUrdf(stream, *body, usual.motorTorque, usual.motorGain);
        else
            writeMjcf(stream, *body,
                      {usual.step, usual.gravity, usual.friction, usual.motorTorque, usual.motorGain,
                       usual.touchSkin});
    });
}

std::shared_ptr<const Body> bodyWithSettings(const Experiment& experiment)
{
    const Settings& settings = experiment.settings;
    const Settings own = ExperimentRequest{experiment.body}.resolve().settings;
    const Settings usual(own.task);
    std::vector<BodySetting> wanted;
    bool hasThem = true;
    for (const char* key : {"step", "substeps", "seconds", "motor_torque", "motor_gain", "friction"}) {
        const Setting& setting = findSetting(key, {});
        hasThem = hasThem && setting.textIn(settings) == setting.textIn(own);
        if (setting.textIn(settings) != setting.textIn(usual))
            wanted.push_back({key, setting.textIn(settings)});
    }
    return hasThem ? experiment.body : withSettings(*experiment.body, wanted);
}

} // namespace zoo
