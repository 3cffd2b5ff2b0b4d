#include "core/body/import/mesh.h"

#include "core/body/import/xml.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <Eigen/Eigenvalues>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <fstream>
#include <set>
#include <span>

namespace zoo {
namespace {

using Eigen::Matrix3Xd;
using Eigen::Vector3d;

constexpr uintmax_t kLargestMesh = 50'000'000; // Bytes.

/// Unit vectors, spread evenly along a Fibonacci spiral, after the six axes.
const Matrix3Xd& probeDirections()
{
    static const Matrix3Xd directions = [] {
        constexpr int kSpiral = 128;
        Matrix3Xd half(3, 3 + kSpiral);
        half.leftCols<3>().setIdentity();
        for (int index = 0; index < kSpiral; ++index) {
            const double z = (index + 0.5) / kSpiral;
            const double turn = 2 * std::numbers::pi * std::numbers::phi * index;
            half.col(3 + index) << std::sqrt(1 - z * z) * Eigen::Vector2d(std::cos(turn), std::sin(turn)), z;
        }
        return (Matrix3Xd(3, 2 * half.cols()) << half, -half).finished();
    }();
    return directions;
}

/// The points that lie furthest in some direction. A long, thin shape is probed as if it were round.
Matrix3Xd outermost(const Matrix3Xd& points)
{
    const Vector3d extent = (points.rowwise().maxCoeff() - points.rowwise().minCoeff()).cwiseMax(1e-9);
    const Eigen::MatrixX3f rows = (extent.cwiseInverse().asDiagonal() * points).transpose().cast<float>();
    std::set<Eigen::Index> kept;
    for (int index = 0; index < probeDirections().cols(); ++index) {
        const Eigen::Vector3f direction = probeDirections().col(index).cast<float>();
        Eigen::Index furthest = 0;
        rows.lazyProduct(direction).maxCoeff(&furthest);
        kept.insert(furthest);
    }
    return points(Eigen::indexing::all, std::vector(kept.begin(), kept.end()));
}

/// The primitives that just span the points along three axes.
std::vector<Robot::Geom> spanningPrimitives(const Matrix3Xd& points, const Eigen::Matrix3d& axes)
{
    const Matrix3Xd local = axes.transpose() * points;
    const Vector3d size = local.rowwise().maxCoeff() - local.rowwise().minCoeff();
    Eigen::Isometry3d pose(axes);
    pose.translation() = axes * (local.rowwise().minCoeff() + size / 2);
    std::vector<Robot::Geom> shapes = {{.solid = {.shape = Shape::Box, .size = size}, .pose = pose},
                                       {.solid = {Shape::Sphere, size.mean() / 2}, .pose = pose}};
    for (int along = 0; along < 3; ++along) {
        pose.linear() << axes.col((along + 1) % 3), axes.col((along + 2) % 3), axes.col(along);
        const double radius = (size.sum() - size[along]) / 4;
        shapes.push_back({.solid = {Shape::Cylinder, radius, size[along]}, .pose = pose});
        if (size[along] > 2.2 * radius)
            shapes.push_back({.solid = {Shape::Capsule, radius, size[along] - 2 * radius}, .pose = pose});
    }
    return shapes;
}

/// Assimp trusts a COLLADA file's counts and references. Wrong ones would have it read past an array, fill
/// the memory, or follow a loop of nodes until its stack overflows.
class ColladaCheck {
public:
    ColladaCheck(const std::string& bytes, const std::string& fileName) : m_mostItems(bytes.size())
    {
        const XmlElement top = XmlElement::parse(bytes, fileName);
        index(top);
        follow(top, 0);
    }

private:
    [[noreturn]] static void refuse(const XmlElement& element, const std::string& problem)
    {
        element.fail("is broken: " + problem, "Export the mesh again, or as STL.");
    }

    void index(const XmlElement& element)
    {
        for (const char* key : {"id", "name"})
            if (const auto name = element.text(key);
                name && (key == std::string_view("id") || element.tag() == "node"))
                m_named.emplace("#" + *name, element);
        for (const char* key : {"count", "offset", "stride"})
            if (const double number = element.number(key).value_or(0); number < 0 || number > m_mostItems)
                refuse(element, fmt::format("its {} is impossible", key));
        const std::string tag = element.tag();
        const double faces = element.number("count").value_or(0);
        if (tag == "triangles" || tag == "polylist" || tag == "lines" || tag == "polygons" ||
            tag == "trifans") {
            const bool oneList = tag != "polygons" && tag != "trifans";
            if (faces > 0 && std::ssize(element.children("p")) != (oneList ? 1 : faces))
                refuse(element, "its faces are missing");
        }
        for (const XmlElement& child : element.children())
            index(child);
    }

    void follow(const XmlElement& element, int depth)
    {
        if (depth > 100 || ++m_visits > 200'000)
            refuse(element, "its nodes contain themselves, or are too many");
        const bool reads = element.tag() == "accessor";
        if (reads || element.tag() == "instance_node") {
            for (auto [each, end] = m_named.equal_range(element.text(reads ? "source" : "url").value_or(""));
                 each != end; ++each) {
                if (!reads)
                    follow(each->second, depth + 1);
                else if (itemsReadBy(element) > each->second.number("count").value_or(0))
                    refuse(element, "it reads past the end of its array");
            }
        }
        for (const XmlElement& child : element.children())
            follow(child, depth + 1);
    }

    static double itemsReadBy(const XmlElement& accessor)
    {
        const double each =
            std::max<double>(accessor.number("stride").value_or(1), accessor.children("param").size());
        return accessor.number("offset").value_or(0) + accessor.number("count").value_or(0) * each;
    }

    double m_mostItems;
    std::multimap<std::string, XmlElement> m_named;
    int m_visits = 0;
};

Matrix3Xd readVertices(const std::filesystem::path& file, const std::string& where)
{
    const auto refuse = [&](const std::string& problem) {
        throw InputError(where, fmt::format("the mesh {} {}", file.string(), problem),
                         "Give a simple STL, OBJ or DAE file, or a box, cylinder or sphere in its place.");
    };
    const std::string extension = lowerCase(file.extension().string());
    if (extension != ".stl" && extension != ".obj" && extension != ".dae")
        refuse("is of a kind that is not read");
    requireReadable(file);
    if (std::filesystem::file_size(file) > kLargestMesh)
        refuse("is larger than the limit of 50 MB");
    std::string bytes(std::filesystem::file_size(file), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    if (bytes.empty())
        refuse("is empty");
    if (bytes.starts_with("version https://git-lfs"))
        refuse("is only a Git LFS pointer, which \"git lfs pull\" would replace");
    if (extension == ".dae")
        const ColladaCheck checked(bytes, file.string());

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true); // As ROS does.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.substr(1).c_str());
    if (!scene || !scene->mRootNode)
        refuse("is broken, or is not what its extension says");

    std::vector<double> coordinates;
    const std::function<void(const aiNode&, const aiMatrix4x4&)> gather = [&](const aiNode& node,
                                                                              const aiMatrix4x4& parent) {
        const aiMatrix4x4 frame = parent * node.mTransformation;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& mesh = *scene->mMeshes[index];
            if (coordinates.size() / 3 + mesh.mNumVertices > kLargestMesh / 10)
                refuse("has more than the limit of 5 million vertices");
            for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
                const aiVector3D placed = frame * vertex;
                coordinates.insert(coordinates.end(), {placed.x, placed.y, placed.z});
            }
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            gather(*child, frame);
    };
    gather(*scene->mRootNode, {});
    const Matrix3Xd::ConstMapType vertices(coordinates.data(), 3, std::ssize(coordinates) / 3);
    if (vertices.cols() < 3)
        refuse("is broken: it has no triangles");
    if (!vertices.allFinite())
        refuse("is broken: a vertex is not a number");
    return vertices;
}

} // namespace

Robot::Geom fitPrimitive(const Matrix3Xd& points)
{
    const Matrix3Xd centred = points.colwise() - points.rowwise().mean();
    Eigen::Matrix3d principal =
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(centred * centred.transpose()).eigenvectors();
    principal.col(2) = principal.col(0).cross(principal.col(1));

    const Matrix3Xd& directions = probeDirections();
    const Eigen::VectorXd reaches = (directions.transpose() * points).rowwise().maxCoeff();
    Robot::Geom best;
    double least = std::numeric_limits<double>::infinity();
    // A mesh is most often drawn square to its own axes, so the principal ones must be clearly better.
    for (const auto& [axes, handicap] :
         {std::pair{Eigen::Matrix3d::Identity().eval(), 1.0}, {principal, 1.5}}) {
        for (const Robot::Geom& shape : spanningPrimitives(points, axes)) {
            double error = 0;
            for (int index = 0; index < directions.cols(); ++index) {
                const Vector3d direction = directions.col(index);
                error += std::pow(shape.pose.translation().dot(direction) - reaches[index] +
                                      shape.solid.reach(shape.pose.linear().transpose() * direction),
                                  2);
            }
            if (error * handicap < least) {
                least = error * handicap;
                best = shape;
            }
        }
    }
    return best;
}

Robot::Geom fitEllipsoid(const Vector3d& radii)
{
    return fitPrimitive(radii.asDiagonal() * probeDirections());
}

MeshFitter::MeshFitter(const std::filesystem::path& robotFile)
    : m_folder(std::filesystem::absolute(robotFile).lexically_normal().parent_path())
{
}

/// A package is seldom installed, or even in a folder of its name. So the path is tried from each folder
/// above the robot's file, with and then without the package's name.
std::optional<std::filesystem::path> MeshFitter::locate(std::string_view uri) const
{
    const bool packaged =
        uri.starts_with("package://") || uri.starts_with("model://") || uri.starts_with("$(");
    if (const size_t scheme = uri.find("://"); scheme != std::string_view::npos)
        uri.remove_prefix(scheme + 3);
    std::string path(uri);
    std::ranges::replace(path, '\\', '/');
    std::vector<std::string> tails = {path};
    if (packaged)
        tails.push_back(path.substr(path.find('/') + 1));
    for (const std::string& tail : tails) {
        for (std::filesystem::path folder = m_folder;; folder = folder.parent_path()) {
            if (std::error_code unreachable; std::filesystem::exists(folder / tail, unreachable))
                return (folder / tail).lexically_normal();
            if (!folder.has_relative_path() || (!packaged && folder != m_folder))
                break;
        }
    }
    return std::nullopt;
}

std::optional<Robot::Geom> MeshFitter::fit(const std::string& uri, const Vector3d& scale,
                                           const std::string& where)
{
    const std::optional<std::filesystem::path> file = locate(uri);
    if (!file)
        return std::nullopt;
    if (!m_outlines.contains(*file))
        m_outlines[*file] = outermost(readVertices(*file, where));
    const Matrix3Xd points = scale.asDiagonal() * m_outlines[*file];
    if (const double reach = points.cwiseAbs().maxCoeff(); reach > 20)
        throw InputError(where, fmt::format("the mesh {} reaches {:.3g} m", file->string(), reach),
                         "If it was drawn in millimetres, give it scale=\"0.001 0.001 0.001\".");
    return fitPrimitive(points);
}

void addFittedMesh(Robot& robot, Robot::Link& link, const std::optional<Robot::Geom>& placed)
{
    link.lacksMesh |= !placed;
    if (!placed)
        return;
    link.geoms.push_back(*placed);
    robot.note(
        fmt::format("Fitted a {} to a collision mesh", kShapeNames[static_cast<int>(placed->solid.shape)]),
        link.name);
}

} // namespace zoo
