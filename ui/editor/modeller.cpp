#include "ui/editor/modeller.h"

#include "core/body/body_file.h"
#include "core/body/sculpting.h"
#include "core/support/input_error.h"
#include "ui/editor/joint_marks.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

#include <QtWidgets>

namespace zoo {
namespace {

std::shared_ptr<const Body> bodyOrNull(const std::string& text)
{
    try {
        return parseBody(text, {});
    } catch (const InputError&) {
        return nullptr;
    }
}

bool isHeldAtRest(const Recording& trial)
{
    return trial.scenario().drive == Drive::Hold && trial.experiment().settings.gravity == 0;
}

} // namespace

Modeller::Modeller(BodyDocument& document, Bench& bench, SceneView& view, RenderThread& renderer)
    : QWidget(&view),
      m_document(document),
      m_bench(bench),
      m_view(view),
      m_renderer(renderer),
      m_mirror(new QCheckBox("Mirror", this))
{
    setAccessibleName("Modeller");
    setMouseTracking(true);
    hide();
    m_mirror->setObjectName("mirror");
    m_mirror->setToolTip("Grow limbs on both sides at once, and keep a neck or a tail in the middle");
    m_mirror->setFocusPolicy(Qt::TabFocus);
    m_mirror->setChecked(true);
    (new QVBoxLayout(this))->addWidget(m_mirror, 0, Qt::AlignTop | Qt::AlignRight);
    view.installEventFilter(this);
    connect(&view, &SceneView::pictureShown, this, &Modeller::takeUpView);
    connect(&bench, &Bench::inspectionChanged, this, [this] { setActive(m_bench.inspected().has_value()); });
    connect(&document, &BodyDocument::changed, this, [this] {
        m_drag.reset();
        if (m_model && m_model->body().source != m_document.body()->source)
            m_model.reset();
        takeUpView();
    });
}

void Modeller::setActive(bool active)
{
    if (active && isHidden()) { // The beads would be in the handles' way.
        m_hadBeads = m_view.showsBeads();
        m_view.setBeadsShown(false);
    } else if (!active && !isHidden()) {
        m_view.setBeadsShown(m_hadBeads);
        m_drag.reset();
    }
    setVisible(active);
    takeUpView();
}

bool Modeller::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        resize(m_view.size());
    return false;
}

void Modeller::takeUpView()
{
    update();
    if (m_drag)
        return;
    const Shot& shot = m_view.shot();
    const bool current = !isHidden() && !shot.cast.empty() && m_document.body() &&
                         shot.cast.front().recording->body().source == m_document.body()->source;
    if (m_drafting && m_model && !isHidden() && !current)
        return;
    m_drafting = false;
    m_picture = {};
    m_model.reset();
    if (current && m_document.error().isEmpty() && isHeldAtRest(*shot.cast.front().recording))
        m_model.emplace(shot, size());
    m_hovered.reset();
    m_bud.reset();
    if (underMouse() && !m_orbiting)
        pointAt(m_pointer, QGuiApplication::keyboardModifiers());
}

bool Modeller::preview(const ModelView& before, const std::string& text)
{
    const std::shared_ptr<const Body> body = bodyOrNull(text);
    if (!body)
        return false;
    m_model = before.with(body);
    m_drafting = true;
    requestPicture();
    update();
    return true;
}

/// At most one picture is on order. The handles do not wait for it.
void Modeller::requestPicture()
{
    m_outdated = m_awaitingPicture;
    if (m_awaitingPicture || !m_drafting || !m_model)
        return;
    m_awaitingPicture = true;
    Shot shot = m_model->shot();
    shot.cast.front().selectedPlan = m_bench.inspected();
    m_renderer.request(shot, size() * devicePixelRatioF(), this, [this](const QImage& picture) {
        m_awaitingPicture = false;
        m_picture = m_drafting ? picture : QImage();
        update();
        if (m_outdated)
            requestPicture();
    });
}

void Modeller::commit(const QString& label)
{
    try {
        m_document.editValidly(label, std::string(m_model->body().source));
    } catch (const InputError& error) {
        m_model.reset();
        QToolTip::showText(QCursor::pos(), literalTip(QString(error.what()).section(": ", 1)), this);
    }
    takeUpView();
}

int Modeller::chosenPart() const
{
    const std::vector<Part>& parts = m_model->body().parts;
    if (m_lastPart >= 0 && m_lastPart < std::ssize(parts) && parts[m_lastPart].plan == m_bench.inspected())
        return m_lastPart;
    const auto nearest = std::ranges::min_element(parts, {}, [&](const Part& part) {
        return std::pair(part.plan != m_bench.inspected(), (part.pose.translation() - m_model->eye()).norm());
    });
    return static_cast<int>(nearest - parts.begin());
}

std::vector<Handle> Modeller::handles() const
{
    return m_model ? handlesIn(*m_model, chosenPart()) : std::vector<Handle>();
}

void Modeller::pointAt(const QPointF& pixel, Qt::KeyboardModifiers keys)
{
    m_pointer = pixel;
    m_hovered = m_model ? handleAt(*m_model, chosenPart(), pixel) : std::nullopt;
    m_bud.reset();
    const bool onPart =
        m_hovered && (m_hovered->kind == Handle::Kind::Skin || m_hovered->kind == Handle::Kind::Tip);
    if (onPart && m_model->body().parts[m_hovered->part].plan == m_bench.inspected()) {
        const Body& body = m_model->body();
        const Part& part = body.parts[m_hovered->part];
        SurfacePoint place = m_hovered->place;
        if (m_hovered->kind == Handle::Kind::Tip) // A segment that goes straight on.
            place = surfaceNear(part, 2 * place.point -
                                          placementOf(body, m_model->plans(), m_hovered->part).anchor +
                                          2 * part.solid.boundingRadius() *
                                              (place.point - part.pose.translation()).normalized());
        const Sculptor sculptor(body, m_hovered->part);
        const bool leg = sculptor.suitsLeg(place) != keys.testFlag(Qt::ShiftModifier);
        if (const auto grown = bodyOrNull(sculptor.grow(place, leg, m_mirror->isChecked()))) {
            const bool several = grown->parts.size() - body.parts.size() > (leg ? 2U : 1U);
            m_bud = Bud{grown, QString(several ? "%1s" : "a %1").arg(leg ? "leg" : "limb")};
        }
    }
    setCursor(!m_hovered                              ? Qt::ArrowCursor
              : m_hovered->kind != Handle::Kind::Skin ? Qt::OpenHandCursor
              : m_bud                                 ? Qt::CrossCursor
                                                      : Qt::PointingHandCursor);
    update();
}

void Modeller::mousePressEvent(QMouseEvent* event)
{
    if (m_drag)
        return;
    m_view.setFocus(); // Which applies what has been typed.
    pointAt(event->position(), event->modifiers());
    m_orbiting = !m_hovered || event->button() != Qt::LeftButton;
    if (!m_orbiting) {
        m_lastPart = m_hovered->part;
        m_drag = Drag{*m_model, *m_hovered, m_pointer};
        emit m_bench.partClicked(m_lastPart);
    } else if (const Shot& shot = m_view.shot();
               !m_model && !shot.cast.empty() && event->button() == Qt::LeftButton) {
        const Eigen::Vector3d eye = shot.camera.eye();
        const Eigen::Vector3d beyond =
            shot.camera.unproject({m_pointer.x(), m_pointer.y(), 1}, {width(), height()});
        if (const auto part =
                castRay(shot.cast.front(), eye, (beyond - eye).normalized()).value_or(Hit()).part)
            emit m_bench.partClicked(m_lastPart = *part);
    }
}

void Modeller::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    if (m_orbiting) {
        constexpr double kPerPixel = toRadians(0.35);
        m_view.orbit(-moved.x() * kPerPixel, moved.y() * kPerPixel);
    } else if (!m_drag) {
        pointAt(m_pointer, event->modifiers());
    } else if (m_drag->moved || QLineF(m_drag->from, m_pointer).length() > 4) {
        m_drag->moved = true;
        m_bud.reset();
        try {
            preview(m_drag->before, dragHandle(m_drag->before, m_drag->handle, m_drag->from, m_pointer,
                                               m_mirror->isChecked()));
        } catch (const InputError&) { // No body is like that, so the last good one stays.
        }
    }
}

void Modeller::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton)
        return;
    m_orbiting = false;
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->moved)
        commit("shaping " + toQt(drag->before.body().parts[drag->handle.part].name));
    else if (drag && m_bud && preview(drag->before, m_bud->body->source))
        commit("growing " + m_bud->name);
    pointAt(event->position(), event->modifiers());
}

void Modeller::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    m_bud.reset();
    update();
}

QString Modeller::hint() const
{
    if (!m_model)
        return m_document.error().isEmpty() && m_bench.playback().isPlaying()
                   ? "Click the body to go on shaping it"
                   : "";
    if (!m_hovered)
        return "Click the lit part to grow a limb · drag a white dot to aim one";
    const Part& part = m_model->body().parts[m_hovered->part];
    const QString click = m_bud                              ? "click to grow " + m_bud->name + " · "
                          : part.plan != m_bench.inspected() ? "click to choose it · "
                                                             : "";
    return toQt(part.name) + ": " + click + describeHandle(*m_hovered);
}

void Modeller::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!m_picture.isNull())
        painter.drawImage(rect(), m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    Shot shot = m_model ? m_model->shot() : m_view.shot();
    if (shot.cast.empty() || !m_view.failure().isEmpty())
        return;
    shot.cast.front().selectedPlan = m_bench.inspected();
    paintJointMarks(painter, shot, size());
    paintBud(painter);
    const Handle lit = m_drag ? m_drag->handle : m_hovered.value_or(Handle());
    for (const Handle& handle : handles())
        paintHandle(painter, handle, m_model->seen(handle.place.point), lit.isSameAs(handle));
    if (m_drag && m_drag->moved)
        paintNote(painter, describeValues(*m_model, m_drag->handle), m_pointer - QPointF(0, 28));
    else
        paintNote(painter, hint(), QPointF(width() / 2.0, height() - 2.6 * fontMetrics().height()));
}

/// The limbs that a click would grow, as a ghost.
void Modeller::paintBud(QPainter& painter) const
{
    if (!m_bud || !m_model)
        return;
    const Eigen::Translation3d toModel(m_model->body().parts[0].pose.translation() -
                                       m_bud->body->parts[0].pose.translation());
    for (const Part& part : m_bud->body->parts) {
        if (part.plan < std::ssize(m_model->plans()))
            continue;
        const Eigen::Isometry3d pose = toModel * part.pose;
        const Eigen::Vector3d half(0, 0, part.solid.length / 2);
        painter.setPen(QPen(withAlpha(QColor(0x009e73), 0.4),
                            2 * part.solid.radius * m_model->pixelsPerMetre(pose.translation()),
                            Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(m_model->seen(pose * -half), m_model->seen(pose * half));
    }
}

void Modeller::paintNote(QPainter& painter, const QString& text, const QPointF& centre) const
{
    if (text.isEmpty())
        return;
    const QString shown = fontMetrics().elidedText(text, Qt::ElideLeft, width() - 20);
    QRectF box = QRectF(fontMetrics().boundingRect(shown)).adjusted(-8, -4, 8, 4);
    box.moveCenter(centre);
    box.moveLeft(std::max(0.0, std::min(box.left(), width() - box.width())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(palette().base().color(), 0.85));
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(palette().text().color());
    painter.drawText(box, Qt::AlignCenter, shown);
}

} // namespace zoo
