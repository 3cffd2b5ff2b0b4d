#include "core/body/assembly.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <numeric>

namespace zoo {

using Eigen::Vector3d;

Assembly::Assembly(std::vector<PartPlan> plans) : m_plans(std::move(plans))
{
    placeRoot();
    std::vector<int> waiting(m_plans.size() - 1);
    std::iota(waiting.begin(), waiting.end(), 1);
    while (!waiting.empty())
        if (std::erase_if(waiting, [this](int plan) { return placeIfParentsExist(plan); }) == 0)
            explainUnplaced(waiting);

    weld(0, -1);
    settleBody(m_body);
}

std::vector<int> Assembly::partsNamed(const TomlValue& name) const
{
    std::vector<int> parts;
    for (const int piece : piecesNamed(name.text()))
        parts.push_back(static_cast<int>(std::ranges::find(m_pieceOfPart, piece) - m_pieceOfPart.begin()));
    if (parts.empty())
        name.fail(fmt::format("names \"{}\", which is not a part", name.text()),
                  suggestName(name.text(), knownNames()));
    std::ranges::sort(parts);
    return parts;
}

std::vector<int> Assembly::axesOf(int part) const
{
    std::vector<int> axes(m_plans[m_pieces[m_pieceOfPart[part]].plan].axes.size());
    std::iota(axes.begin(), axes.end(), m_body.links[m_body.parts[part].link].firstAxis);
    return axes;
}

std::vector<int> Assembly::piecesNamed(const std::string& name) const
{
    std::vector<int> found;
    for (int i = 0; i < std::ssize(m_pieces); ++i)
        if (sameName(m_pieces[i].name, name) || sameName(m_plans[m_pieces[i].plan].name, name))
            found.push_back(i);
    return found;
}

std::vector<std::string> Assembly::knownNames() const
{
    std::vector<std::string> names;
    names.reserve(m_plans.size());
    for (const PartPlan& plan : m_plans)
        names.push_back(plan.name);
    for (const Piece& piece : m_pieces)
        if (piece.name != m_plans[piece.plan].name)
            names.push_back(piece.name);
    return names;
}

void Assembly::placeRoot()
{
    const PartPlan& root = m_plans.front();
    if (!root.parents.empty())
        root.parents.front().fail(
            "would close a loop: the first part is the root, and all others hang from it",
            "Remove this parent, or put the root first.");
    if (!root.axes.empty() || root.mirrorFrontBack || root.mirrorLeftRight || root.repeat > 1)
        root.source.fail("is the root, so it cannot have a joint, a mirror or a repeat",
                         "Move that to a part with a parent.");
    add({.toEnd = halfSpan(root.solid, root.orientation, root.direction) * root.direction});
}

bool Assembly::placeIfParentsExist(int plan)
{
    const std::vector<TomlValue>& names = m_plans[plan].parents;
    if (names.empty())
        m_plans[plan].source.fail("has no parent",
                                  fmt::format("Add one, as in: parent = \"{}\"", m_plans[0].name));
    if (std::ranges::any_of(names,
                            [this](const TomlValue& name) { return piecesNamed(name.text()).empty(); }))
        return false;

    std::vector<int> parents;
    for (const TomlValue& name : names) {
        std::ranges::copy(piecesNamed(name.text()), std::back_inserter(parents));
        if (std::ssize(parents) > kMostParts)
            name.fail(fmt::format("takes the body over the limit of {} parts", kMostParts), "Use fewer.");
    }
    const auto place = [this](int piece) { return m_pieces[piece].prefix + m_pieces[piece].suffix; };
    for (const int parent : parents) {
        // Where words such as "front" do not tell the copies apart, their parents' names do.
        const bool unclear = place(parent).empty() || std::ranges::count(parents, place(parent), place) > 1;
        const std::string kind =
            parents.size() > 1 && unclear ? m_plans[m_pieces[parent].plan].name + " " : "";
        placeMirrored(plan, parent, m_pieces[parent].prefix + kind);
    }
    return true;
}

void Assembly::explainUnplaced(const std::vector<int>& plans) const
{
    const auto isPlan = [this](const std::string& name) {
        return std::ranges::any_of(m_plans, [&](const PartPlan& plan) { return sameName(plan.name, name); });
    };
    for (const int plan : plans)
        for (const TomlValue& parent : m_plans[plan].parents)
            if (!isPlan(parent.text()) && piecesNamed(parent.text()).empty())
                parent.fail(fmt::format("is \"{}\", which is not a part", parent.text()),
                            suggestName(parent.text(), knownNames()));
    m_plans[plans.front()].parents.front().fail(
        "leads round a loop and never reaches the root",
        fmt::format("A body is a tree: make each chain of parents end at \"{}\".", m_plans[0].name));
}

void Assembly::placeMirrored(int plan, int parent, const std::string& prefix)
{
    const PartPlan& wanted = m_plans[plan];
    const auto side = [&](double offset, const char* positive, const char* negative) {
        if (std::abs(offset) < 1e-9)
            wanted.source.fail("lies on its own mirror plane, so its copy would be in the same place",
                               "Give it a direction or an offset to one side.");
        return offset > 0 ? positive : negative;
    };
    for (int x = 1; x >= (wanted.mirrorFrontBack ? -1 : 1); x -= 2) {
        for (int y = 1; y >= (wanted.mirrorLeftRight ? -1 : 1); y -= 2) {
            Piece piece = grow(plan, parent, Vector3d(x, y, 1));
            const Vector3d fromParent = piece.centre - m_pieces[parent].centre;
            const std::string sides =
                prefix + (wanted.mirrorFrontBack ? side(fromParent.x(), "front ", "back ") : "") +
                (wanted.mirrorLeftRight ? side(fromParent.y(), "left ", "right ") : "");
            for (int copy = 1; copy <= wanted.repeat; ++copy) {
                piece.prefix = sides;
                piece.suffix = m_pieces[parent].suffix + (wanted.repeat > 1 ? fmt::format(" {}", copy) : "");
                piece = grow(plan, add(piece), Vector3d::Ones());
            }
        }
    }
}

/// A copy of `plan` on the piece `parent`, reflected through that piece's centre where `mirror` is -1.
Assembly::Piece Assembly::grow(int plan, int parent, const Vector3d& mirror) const
{
    const PartPlan& wanted = m_plans[plan];
    const Piece& base = m_pieces[parent];
    Piece piece{.plan = plan, .parent = parent, .flip = base.flip.cwiseProduct(mirror)};
    const Vector3d direction = piece.flip.cwiseProduct(wanted.direction);
    piece.anchor = base.centre + wanted.attach * mirror.cwiseProduct(base.toEnd) +
                   piece.flip.cwiseProduct(wanted.offset);
    piece.toEnd = halfSpan(wanted.solid, wanted.orientation, wanted.direction) * direction;
    piece.centre = piece.anchor + wanted.gap * direction + piece.toEnd;
    return piece;
}

int Assembly::add(Piece piece)
{
    const PartPlan& plan = m_plans[piece.plan];
    piece.name = piece.prefix + plan.name + piece.suffix;
    if (std::ssize(m_pieces) == kMostParts)
        plan.source.fail(fmt::format("takes the body over the limit of {} parts", kMostParts), "Use fewer.");
    if (std::ranges::any_of(m_pieces, [&](const Piece& other) { return sameName(other.name, piece.name); }))
        plan.source.fail(fmt::format("is the second to be called \"{}\"", piece.name),
                         "Give each part its own name.");
    m_pieces.push_back(std::move(piece));
    return static_cast<int>(m_pieces.size()) - 1;
}

/// Adds a piece and all that hangs from it to the body. A piece with a joint starts a new link.
void Assembly::weld(int piece, int parentLink)
{
    const Piece& placed = m_pieces[piece];
    const PartPlan& plan = m_plans[placed.plan];
    const double handedness = placed.flip.prod();
    int link = parentLink;
    if (parentLink < 0 || !plan.axes.empty()) {
        link = static_cast<int>(m_body.links.size());
        if (link == kMostLinks)
            plan.source.fail(fmt::format("takes the body over the limit of {} moving links", kMostLinks),
                             "Remove some joints: welded parts count as one link.");
        m_body.links.push_back({.parent = parentLink,
                                .anchor = placed.anchor,
                                .firstAxis = static_cast<int>(m_body.axes.size()),
                                .axisCount = static_cast<int>(plan.axes.size())});
    }
    for (size_t i = 0; i < plan.axes.size(); ++i) {
        JointAxis axis = plan.axes[i];
        axis.name = plan.axes.size() == 1 ? placed.name : fmt::format("{} (axis {})", placed.name, i + 1);
        axis.direction =
            handedness * placed.flip.cwiseProduct(axis.direction); // Equal angles, mirrored poses.
        axis.link = link;
        if (axis.motor)
            m_body.motors.push_back(static_cast<int>(m_body.axes.size()));
        m_body.axes.push_back(axis);
    }

    Part part{.name = placed.name,
              .solid = plan.solid,
              .mass = plan.mass,
              .link = link,
              .plan = placed.plan,
              .massOffset = placed.flip.cwiseProduct(plan.massOffset)};
    if (placed.parent >= 0)
        part.parent =
            static_cast<int>(std::ranges::find(m_pieceOfPart, placed.parent) - m_pieceOfPart.begin());
    if (plan.inertia)
        part.inertia = placed.flip.asDiagonal() * *plan.inertia * placed.flip.asDiagonal();
    // Every shape is symmetric in its own Y, so flipping that makes a reflection a rotation again.
    part.pose.linear() =
        placed.flip.asDiagonal() * plan.orientation * Vector3d(1, handedness, 1).asDiagonal();
    part.pose.translation() = placed.centre;
    m_body.parts.push_back(part);
    m_pieceOfPart.push_back(piece);

    for (int child = piece + 1; child < std::ssize(m_pieces); ++child)
        if (m_pieces[child].parent == piece)
            weld(child, link);
}

} // namespace zoo
