#include "core/store/run_reader.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <tiny_gltf.h>

using namespace zoo;
using namespace zoo::testing;

class AnimateTest : public QObject {
    Q_OBJECT

    static tinygltf::Model animate(const QStringList& arguments)
    {
        const Scratch scratch;
        runProgram(QStringList{"animate", "--seconds", "2", "--out", scratch.path("a.glb")} + arguments);
        tinygltf::Model model;
        std::string error;
        tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &error, scratch.file("a.glb"));
        return model;
    }

    /// The last key of a node's property, if that is animated.
    static std::vector<float> lastKey(const tinygltf::Model& model, const std::string& node,
                                      const std::string& property)
    {
        for (const tinygltf::AnimationChannel& channel : model.animations.at(0).channels) {
            if (model.nodes[channel.target_node].name != node || channel.target_path != property)
                continue;
            const tinygltf::Accessor& keys =
                model.accessors[model.animations[0].samplers[channel.sampler].output];
            const tinygltf::BufferView& view = model.bufferViews[keys.bufferView];
            std::vector<float> key(view.byteLength / keys.count / sizeof(float));
            const size_t bytes = key.size() * sizeof(float);
            std::memcpy(key.data(), &model.buffers[0].data[view.byteOffset + view.byteLength - bytes], bytes);
            return key;
        }
        return {};
    }

private slots:
    void theAnimationIsTheTrial()
    {
        const Run run = loadRun("example:agent-3");
        const Experiment experiment = run.experimentOf(run.champion({}, ""));
        const auto trial = recordTrial(experiment, run.champion({}, "").genome,
                                       {.start = experiment.standardStart(), .steps = 100});
        const tinygltf::Model model = animate({"example:agent-3"});
        QCOMPARE(model.meshes.size(), experiment.body->parts.size() + 1);
        const Part& foot = experiment.body->parts.back();
        const std::string node =
            std::ranges::find(experiment.body->parts, foot.link, &Part::link)->name + " link";
        const std::vector<float> place = lastKey(model, node, "translation");
        const std::vector<float> turn = lastKey(model, node, "rotation");
        QVERIFY(place.size() == 3 && turn.size() == 4);
        const Eigen::Isometry3d pose = Eigen::Translation3d(place[0], place[1], place[2]) *
                                       Eigen::Quaterniond(turn[3], turn[0], turn[1], turn[2]);
        QVERIFY(pose.isApprox(trial->linkPose(100, foot.link), 1e-5));
        const Eigen::Quaterniond upright(model.nodes[0].rotation.data());
        QVERIFY((upright * Eigen::Vector3d::UnitZ()).isApprox(Eigen::Vector3d::UnitY(), 1e-6));
    }

    void itCanWalkInPlaceAndLoseALimb()
    {
        const std::vector<Part> parts = loadRun("example:agent-3").experiment.body->parts;
        const std::string limb = std::ranges::find(parts, 1, &Part::link)->name;
        const tinygltf::Model model =
            animate({"example:agent-3", "--in-place", "--damage", QString("lose:%1@1").arg(limb.c_str())});
        QCOMPARE(model.meshes.size(), parts.size());
        VERIFY_NEAR(lastKey(model, parts[0].name + " link", "translation").at(0), 0, 0.5);
        QCOMPARE(lastKey(model, limb + " link", "scale"), std::vector<float>(3, 0));
    }
};

ZOO_TEST(AnimateTest)
#include "animate_test.moc"
