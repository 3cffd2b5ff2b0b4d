#include "core/store/animation.h"

#include "core/physics/terrain.h"

#include <tiny_gltf.h>

#include <cstring>
#include <ostream>

namespace zoo {
namespace {

using Eigen::Vector3d;

struct Triangles {
    std::vector<float> positions;
    std::vector<float> normals;

    void corner(const Vector3d& position, const Vector3d& normal)
    {
        positions.insert(positions.end(), position.begin(), position.end());
        normals.insert(normals.end(), normal.begin(), normal.end());
    }

    /// Anticlockwise, seen from outside.
    void flatQuad(const std::array<Vector3d, 4>& corners)
    {
        const Vector3d normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
        if (normal.norm() > 0)
            for (const int index : {0, 1, 2, 0, 2, 3})
                corner(corners[index], normal.normalized());
    }
};

Triangles boxTriangles(const Vector3d& size)
{
    Triangles box;
    const Eigen::Matrix3d halves = (size / 2).asDiagonal();
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1, 1}) {
            const Vector3d face = side * halves.col(axis);
            const Vector3d along = side * halves.col((axis + 1) % 3);
            const Vector3d across = halves.col((axis + 2) % 3);
            box.flatQuad(
                {face - along - across, face + along - across, face + along + across, face - along + across});
        }
    }
    return box;
}

Triangles trianglesOf(const Solid& solid)
{
    if (solid.shape == Shape::Box)
        return boxTriangles(solid.size);
    constexpr int kSides = 24;
    constexpr double kTurn = 2 * std::numbers::pi / kSides;
    const double half = solid.length / 2;
    // From the bottom up, in the XZ plane: points, and their normals.
    std::vector<std::pair<Vector3d, Vector3d>> outline;
    for (const double end : {-1, 1}) {
        if (solid.shape == Shape::Cylinder) {
            const Vector3d centre(0, 0, end * half);
            const Vector3d rim(solid.radius, 0, end * half);
            const std::vector<std::pair<Vector3d, Vector3d>> cap = {
                {centre, {0, 0, end}}, {rim, {0, 0, end}}, {rim, Vector3d::UnitX()}};
            end < 0 ? outline.insert(outline.end(), cap.begin(), cap.end())
                    : outline.insert(outline.end(), cap.rbegin(), cap.rend());
            continue;
        }
        for (int step = 0; step <= kSides / 4; ++step) {
            const double latitude = kTurn * (end < 0 ? step - kSides / 4 : step);
            const Vector3d outwards(std::cos(latitude), 0, std::sin(latitude));
            outline.emplace_back(solid.radius * outwards + Vector3d(0, 0, end * half), outwards);
        }
    }
    Triangles turned;
    for (size_t ring = 0; ring + 1 < outline.size(); ++ring) {
        for (int side = 0; side < kSides && outline[ring].first != outline[ring + 1].first; ++side) {
            for (const auto& [up, round] : {std::pair{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
                const Eigen::AngleAxisd turn(kTurn * ((side + round) % kSides), Vector3d::UnitZ());
                turned.corner(turn * outline[ring + up].first, turn * outline[ring + up].second);
            }
        }
    }
    return turned;
}

/// The light and the dark tiles of the ground that a trial crosses.
std::array<Triangles, 2> groundTriangles(const Recording& trial)
{
    constexpr double kMostTiles = 20'000;
    const Terrain terrain(trial.experiment().world().relief, trial.scenario().start);
    const Relief& relief = terrain.relief();
    const double size = trial.body().bounds().diagonal().norm();
    Eigen::AlignedBox2d crossed; // In the lattice's coordinates, as is the tile.
    for (int frame = 0; frame < trial.frameCount(); ++frame)
        for (const int link : {0, trial.hasBlock() ? trial.blockLink() : 0})
            crossed.extend(terrain.toLattice(trial.linkPose(frame, link).translation().head<2>()));
    const Eigen::Vector2d margin = Eigen::Vector2d::Constant(1.5 * size / relief.width);
    crossed = {crossed.min() - margin, crossed.max() + margin};
    double tile = relief.isLevel() ? std::exp2(std::floor(std::log2(size / 2))) : 0.25;
    while (crossed.volume() / (tile * tile) > kMostTiles)
        tile *= 2;

    std::array<Triangles, 2> tiles;
    const Eigen::Array2i first = (crossed.min() / tile).array().floor().cast<int>();
    const Eigen::Array2i last = (crossed.max() / tile).array().floor().cast<int>();
    const int square = relief.isLevel() ? 0 : 2; // Each square of the pattern has 2^square tiles to a side.
    for (int row = first.x(); row <= last.x(); ++row) {
        for (int column = first.y(); column <= last.y(); ++column) {
            const auto corner = [&](double along, int across, int tread) {
                const Eigen::Vector2d place =
                    terrain.fromLattice(tile * Eigen::Vector2d(row + along, column + across));
                const Eigen::Vector2d sampled =
                    relief.kind == Relief::Kind::Steps
                        ? terrain.fromLattice(tile * Eigen::Vector2d(row + tread + 0.5, column + across))
                        : place;
                return Vector3d(place.x(), place.y(), terrain.heightAt(sampled.x(), sampled.y()));
            };
            Triangles& shade = tiles[((row >> square) + (column >> square)) & 1];
            shade.flatQuad({corner(0, 0, 0), corner(1, 0, 0), corner(1, 1, 0), corner(0, 1, 0)});
            shade.flatQuad({corner(1, 0, 0), corner(1, 0, 1), corner(1, 1, 1), corner(1, 1, 0)}); // A riser.
        }
    }
    return tiles;
}

class AnimationWriter {
public:
    AnimationWriter(const Recording& trial, Staging staging) : m_trial(trial), m_staging(staging)
    {
        const Body& body = trial.body();
        m_model.asset.generator = "Zoopraxis " ZOOPRAXIS_VERSION;
        m_model.buffers.resize(1);
        m_model.animations.emplace_back().name = "trial";
        m_model.defaultScene = 0;
        m_model.scenes.emplace_back().nodes = {0};
        // From Z up to Y up. A slope leans gravity in the physics, and the ground here.
        const Eigen::Isometry3d upright(
            Eigen::AngleAxisd(-std::numbers::pi / 2, Vector3d::UnitX()) *
            Eigen::AngleAxisd(-trial.experiment().world().slope, Vector3d::UnitY()));
        addNode(body.name, upright, -1);

        std::vector<float> times(trial.frameCount());
        for (int frame = 0; frame < std::ssize(times); ++frame)
            times[frame] = static_cast<float>(frame * trial.step());
        m_times = addAccessor(times, TINYGLTF_TYPE_SCALAR);
        addCreature();
        if (trial.hasBlock())
            addMesh(addMovingNode("block", trial.blockLink()), trianglesOf(Block::solid()),
                    addMaterial("block", {0.69, 0.19, 0.01}));
        if (staging == Staging::Travelling) {
            const std::array<Triangles, 2> tiles = groundTriangles(trial);
            const int ground = addNode("ground", Eigen::Isometry3d::Identity(), 0);
            addMesh(ground, tiles[0], addMaterial("light ground", {0.76, 0.79, 0.82}));
            addMesh(ground, tiles[1], addMaterial("dark ground", {0.56, 0.6, 0.65}));
        }
    }

    const tinygltf::Model& model() const { return m_model; }

private:
    template <class Item>
    static int append(std::vector<Item>& list, Item item)
    {
        list.push_back(std::move(item));
        return static_cast<int>(list.size()) - 1;
    }

    void addCreature()
    {
        const Body& body = m_trial.body();
        const int plain = addMaterial("creature", {0.24, 0.31, 0.39});
        const int foot =
            body.sensorCount(SensorKind::Touch) > 0 ? addMaterial("touch sensor", {0.79, 0.35, 0.02}) : plain;
        std::vector<int> links; // A link's first part comes before any of a later link's.
        for (int index = 0; index < std::ssize(body.parts); ++index) {
            const Part& part = body.parts[index];
            if (part.link == std::ssize(links)) {
                links.push_back(addMovingNode(part.name + " link", part.link));
                vanishIfLost(links.back(), part.link);
            }
            addMesh(addNode(part.name, body.partPose(index, Eigen::Isometry3d::Identity()), links[part.link]),
                    trianglesOf(part.solid), body.sensorOf(SensorKind::Touch, index) ? foot : plain);
        }
    }

    int addAccessor(const std::vector<float>& values, int type, int target = 0)
    {
        std::vector<unsigned char>& bytes = m_model.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = bytes.size();
        view.byteLength = values.size() * sizeof(float);
        view.target = target;
        bytes.resize(view.byteOffset + view.byteLength);
        std::memcpy(bytes.data() + view.byteOffset, values.data(), view.byteLength);

        const int width = tinygltf::GetNumComponentsInType(type);
        const Eigen::MatrixXd table =
            Eigen::MatrixXf::Map(values.data(), width, std::ssize(values) / width).cast<double>();
        tinygltf::Accessor accessor;
        accessor.bufferView = append(m_model.bufferViews, view);
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = type;
        accessor.count = table.cols();
        for (int row = 0; row < width; ++row) {
            accessor.minValues.push_back(table.row(row).minCoeff());
            accessor.maxValues.push_back(table.row(row).maxCoeff());
        }
        return append(m_model.accessors, accessor);
    }

    /// The colour is linear.
    int addMaterial(const std::string& name, const Vector3d& colour)
    {
        tinygltf::Material material;
        material.name = name;
        material.pbrMetallicRoughness.baseColorFactor = {colour[0], colour[1], colour[2], 1};
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.pbrMetallicRoughness.roughnessFactor = 0.7;
        return append(m_model.materials, material);
    }

    void addMesh(int node, const Triangles& triangles, int material)
    {
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = material;
        primitive.attributes = {
            {"POSITION", addAccessor(triangles.positions, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER)},
            {"NORMAL", addAccessor(triangles.normals, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER)}};
        int& mesh = m_model.nodes[node].mesh;
        if (mesh < 0)
            mesh = append(m_model.meshes, {});
        m_model.meshes[mesh].name = m_model.nodes[node].name;
        m_model.meshes[mesh].primitives.push_back(primitive);
    }

    int addNode(const std::string& name, const Eigen::Isometry3d& pose, int parent)
    {
        const Eigen::Quaterniond turn = Eigen::Quaterniond(pose.linear()).normalized();
        tinygltf::Node node;
        node.name = name;
        node.translation = {pose.translation().x(), pose.translation().y(), pose.translation().z()};
        node.rotation = {turn.x(), turn.y(), turn.z(), turn.w()};
        const int index = append(m_model.nodes, node);
        if (parent >= 0)
            m_model.nodes[parent].children.push_back(index);
        return index;
    }

    void animate(int node, const std::string& property, int values,
                 const std::string& interpolation = "LINEAR")
    {
        tinygltf::AnimationSampler sampler;
        sampler.input = m_times;
        sampler.output = values;
        sampler.interpolation = interpolation;
        tinygltf::AnimationChannel channel;
        channel.sampler = append(m_model.animations[0].samplers, sampler);
        channel.target_node = node;
        channel.target_path = property;
        m_model.animations[0].channels.push_back(channel);
    }

    Eigen::Isometry3d stagedPose(int frame, int link) const
    {
        const Vector3d centre =
            m_staging == Staging::InPlace ? m_trial.centreOfMass(frame) : Vector3d::Zero();
        return Eigen::Translation3d(-centre.x(), -centre.y(), 0) * m_trial.linkPose(frame, link);
    }

    int addMovingNode(const std::string& name, int link)
    {
        std::vector<float> places;
        std::vector<float> turns;
        Eigen::Vector4d last = Eigen::Vector4d::UnitW();
        for (int frame = 0; frame < m_trial.frameCount(); ++frame) {
            const Eigen::Isometry3d pose = stagedPose(frame, link);
            const Vector3d place = pose.translation();
            const Eigen::Vector4d turn = Eigen::Quaterniond(pose.linear()).coeffs().normalized();
            last = turn * std::copysign(1, turn.dot(last)); // Or a player may go the long way round.
            places.insert(places.end(), place.begin(), place.end());
            turns.insert(turns.end(), last.begin(), last.end());
        }
        const int node = addNode(name, stagedPose(0, link), 0);
        animate(node, "translation", addAccessor(places, TINYGLTF_TYPE_VEC3));
        animate(node, "rotation", addAccessor(turns, TINYGLTF_TYPE_VEC4));
        return node;
    }

    void vanishIfLost(int node, int link)
    {
        Interventions injuries = DamagePlan(m_trial.experiment()).draw(m_trial.scenario().start);
        std::ranges::copy(m_trial.scenario().interventions, std::back_inserter(injuries));
        if (!lostLinks(m_trial.body(), injuries, m_trial.frameCount() - 1)[link])
            return;
        std::vector<float> scales;
        for (int frame = 0; frame < m_trial.frameCount(); ++frame)
            scales.insert(scales.end(), 3, lostLinks(m_trial.body(), injuries, frame)[link] ? 0 : 1);
        animate(node, "scale", addAccessor(scales, TINYGLTF_TYPE_VEC3), "STEP");
    }

    const Recording& m_trial;
    Staging m_staging;
    tinygltf::Model m_model;
    int m_times = 0; ///< The accessor.
};

} // namespace

void writeAnimation(std::ostream& stream, const Recording& trial, Staging staging)
{
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&AnimationWriter(trial, staging).model(), stream, false,
                                                true);
}

} // namespace zoo
