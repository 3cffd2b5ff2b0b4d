#include "render/creature.h"
#include "core/body/limbs.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

/// The foremost part on the body's midline that is not down among its feet.
int headOf(const Body& body)
{
    const Eigen::AlignedBox3d bounds = body.bounds();
    const auto lead = [&](const Part& part) {
        const Vector3d centre = part.pose.translation();
        const bool central = std::abs(centre.y() - bounds.center().y()) <= 0.05 * bounds.sizes().y() &&
                             centre.z() >= 0.7 * body.parts[0].pose.translation().z() &&
                             part.solid.volume() >= 0.3 * body.parts[0].solid.volume();
        return std::pair(central, std::round(100 * centre.x() / bounds.sizes().x()) + centre.z());
    };
    const auto head = std::ranges::max_element(body.parts, {}, lead);
    return lead(*head).first ? static_cast<int>(head - body.parts.begin()) : 0;
}

/// Where a ray from a solid's centre leaves it, in its own frame.
Vector3d exitPoint(const Solid& solid, const Vector3d& direction)
{
    Vector3d point = 2 * solid.boundingRadius() * direction.normalized();
    for (int stride = 0; stride < 12; ++stride)
        point -= solid.distanceTo(point) * direction.normalized();
    return point;
}

void drawEyes(Canvas& canvas, const Actor& actor)
{
    const Body& body = actor.recording->body();
    const int head = headOf(body);
    if (actor.isLost(head))
        return;
    const Part& part = body.parts[head];
    const Eigen::Matrix3d toOwn = part.pose.linear().transpose();
    const Vector3d reach(part.solid.reach(toOwn.col(0)), part.solid.reach(toOwn.col(1)),
                         part.solid.reach(toOwn.col(2)));
    const double radius =
        std::min(0.4 * std::sqrt(reach.y() * reach.z()), 0.04 * body.bounds().diagonal().norm());
    const Eigen::Isometry3d pose = actor.partPose(head);
    for (const double side : {-1, 1}) {
        const Vector3d eye =
            exitPoint(part.solid, toOwn * reach.cwiseProduct(Vector3d(0.62, 0.42 * side, 0.66)));
        const Vector3d gaze = toOwn * Vector3d(1, 0.35 * side, 0.15).normalized();
        canvas.adorn({.radius = radius}, pose * Eigen::Translation3d(eye), {0xffffff, actor.opacity});
        canvas.adorn({.radius = 0.56 * radius}, pose * Eigen::Translation3d(eye + 0.56 * radius * gaze),
                     {0x14181f, actor.opacity});
    }
}

/// Real robots' files often give shapes only where they collide, which leaves their links floating apart.
void drawStruts(Canvas& canvas, const Actor& actor, int child, const Paint& paint)
{
    const Body& body = actor.recording->body();
    const Part& part = body.parts[child];
    const Part& parent = body.parts[part.parent];
    const double size = body.bounds().diagonal().norm();
    const Vector3d joint =
        part.link != parent.link
            ? body.links[part.link].anchor
            : part.pose * exitPoint(part.solid, part.pose.inverse() * parent.pose.translation());
    for (const int end : {child, part.parent}) {
        const Vector3d own = body.parts[end].pose.inverse() * joint;
        if (body.parts[end].solid.distanceTo(own) > 0.004 * size)
            canvas.rod(actor.partPose(end).translation(), actor.partPose(end) * own, 0.012 * size, paint);
    }
}

/// A foot keeps a hint of its colour in the air, so that it can be matched to its footprints.
Colour colourOfPart(const Actor& actor, const Interventions& injuries, int part, Colour plain,
                    const Scenery& scenery)
{
    const Body& body = actor.recording->body();
    if (body.parts[part].plan == actor.selectedPlan)
        return blend(plain, kSelectionColour, 0.6);
    for (const Intervention& injury : injuries) {
        if (injury.jam() && firstPartOf(body, body.axes[injury.jam()->axis].link) == part)
            return scenery.plate ? scenery.ground : kCutColour;
        if (injury.slacken() && body.axes[injury.slacken()->axis].link == body.parts[part].link)
            return scenery.plate ? scenery.lines : kLimpColour;
    }
    if (actor.tint || scenery.plate)
        return plain;
    const bool touching = actor.recording->touching(actor.frame(), part);
    if (const std::optional<Colour> own = colourOfFoot(body, part))
        return touching ? *own : blend(*own, 0xe8e8e8, 0.55);
    return touching ? blend(plain, scenery.contact, 0.3) : plain;
}

/// A jammed joint wears a splint, and a lost limb leaves a stump. A limp one is pale.
void drawInjury(Canvas& canvas, const Actor& actor, const Intervention& injury)
{
    if (!injury.jam() && !injury.lose())
        return;
    const Body& body = actor.recording->body();
    const int part =
        firstPartOf(body, injury.jam() ? body.axes[injury.jam()->axis].link : injury.lose()->link);
    const Solid& limb = body.parts[part].solid;
    const double girth = limb.shape == Shape::Box ? limb.size.minCoeff() / 2 : limb.radius;
    const Vector3d joint = actor.placeOf(injury);
    const Vector3d along = actor.partPose(part).translation() - joint;
    const Paint paint{canvas.hue(kCutColour), actor.opacity};
    if (injury.lose())
        return canvas.rod(joint, joint + 0.4 * along, 1.05 * girth, paint);
    const Eigen::Quaterniond aim =
        Eigen::Quaterniond::FromTwoVectors(Vector3d::UnitZ(), along + 1e-9 * Vector3d::UnitZ());
    canvas.adorn({Shape::Cylinder, 1.3 * girth, along.norm()},
                 Eigen::Translation3d(joint + 0.5 * along) * aim, paint);
    for (const double share : {0.5, 1.0})
        canvas.adorn({Shape::Cylinder, 1.55 * girth, 0.18 * along.norm()},
                     Eigen::Translation3d(joint + share * along) * aim, {0xf2f2f2, actor.opacity});
}

void drawFootprints(Canvas& canvas, const Actor& actor, int foot, Colour colour)
{
    constexpr double kLasting = 12; // s
    const Recording& trial = *actor.recording;
    const Solid& solid = trial.body().parts[foot].solid;
    const double radius =
        std::min(0.5 * solid.boundingRadius(), 0.026 * trial.body().bounds().diagonal().norm());
    Vector3d last = Vector3d::Constant(1e9);
    for (int frame = actor.frame(); frame > 0 && actor.time - frame * trial.step() < kLasting; --frame) {
        if (!trial.touching(frame, foot) || trial.touching(frame - 1, foot))
            continue;
        const Actor then = actor.at(frame * trial.step());
        Vector3d print = then.partPose(foot).translation();
        print.z() = trial.terrain().heightAt(print.x() - then.offset.x(), print.y() - then.offset.y());
        if ((print - last).norm() > radius)
            canvas.marks.disc(
                last = print, radius,
                {canvas.hue(colour), std::min(0.75, 2 * (1 - (actor.time - then.time) / kLasting))});
    }
}

void drawPath(Canvas& canvas, const Actor& actor)
{
    constexpr int kMostPoints = 2000;
    const Recording& trial = *actor.recording;
    const double width = 0.02 * trial.body().bounds().diagonal().norm();
    const Paint paint{canvas.hue(actor.tint.value_or(canvas.shot().scenery.contact)), 0.5 * actor.opacity};
    const auto groundPoint = [&](int frame) -> Vector3d {
        return (trial.centreOfMass(frame) + actor.offset).cwiseProduct(Vector3d(1, 1, 0));
    };
    Vector3d from = groundPoint(0);
    for (int frame = 1; frame <= actor.frame(); frame += 1 + trial.plannedSteps() / kMostPoints)
        if (const Vector3d to = groundPoint(frame); (to - from).norm() > 3 * width)
            canvas.marks.stripe(std::exchange(from, to), to, width, paint);
}

} // namespace

void drawCreature(Canvas& canvas, const Actor& actor)
{
    const Scenery& scenery = canvas.shot().scenery;
    const Body& body = actor.recording->body();
    canvas.useGroundOf(actor);
    const Colour plain = scenery.plate ? scenery.contact : actor.colour();
    const Interventions injuries = actor.injuries();
    for (const Intervention& injury : injuries)
        drawInjury(canvas, actor, injury);
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        if (actor.isLost(part))
            continue;
        canvas.stand(body.parts[part].solid, actor.partPose(part),
                     {colourOfPart(actor, injuries, part, plain, scenery), actor.opacity});
        if (body.parts[part].parent >= 0)
            drawStruts(canvas, actor, part, {blend(plain, 0, 0.3), actor.opacity});
    }
    drawEyes(canvas, actor);
    // A crowd's blocks all begin in one place, where they would hide the leader's.
    const auto isMoved = [&] {
        return (actor.blockPose().translation().head<2>() - actor.recording->scenario().start.block).norm() >
               0.1;
    };
    if (actor.recording->hasBlock() && (actor.role != Actor::Role::Crowd || !actor.tint || isMoved()))
        canvas.stand(Block::solid(), actor.blockPose(),
                     {scenery.plate ? scenery.lines : actor.tint.value_or(kBlockColour),
                      actor.opacity < 1 ? 0.6 * actor.opacity : 1});
}

void drawTracks(Canvas& canvas, const Actor& actor)
{
    const Body& body = actor.recording->body();
    if (actor.recording->hasField() && !actor.lane)
        drawPath(canvas, actor);
    for (int part = 0; actor.opacity == 1 && part < std::ssize(body.parts); ++part)
        if (const std::optional<Colour> own = colourOfFoot(body, part))
            drawFootprints(canvas, actor, part, actor.tint.value_or(*own));
}

} // namespace zoo
