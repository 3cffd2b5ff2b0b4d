#pragma once

#include "ui/editor/model_view.h"

#include <QString>

class QPainter;

namespace zoo {

/// Something of a part that can be dragged.
struct Handle {
    enum class Kind { Tip, Base, LowStop, HighStop, Axle, Skin };

    Kind kind = Kind::Skin;
    int part = 0;
    SurfacePoint place; ///< Only the skin has a normal.
    int axis = 0;       ///< Of the part's joint: 0 or 1.

    bool isSameAs(const Handle& other) const
    {
        return kind == other.kind && part == other.part && axis == other.axis;
    }
};

/// The tip of every part that is in sight, and the joint of the chosen one.
std::vector<Handle> handlesIn(const ModelView& view, int chosen);
/// The nearest of those, or else a part's skin, or else the nearer stop of the chosen part's fan.
std::optional<Handle> handleAt(const ModelView& view, int chosen, const QPointF& pixel);
void paintHandle(QPainter& painter, const Handle& handle, const QPointF& pixel, bool lit);

/// The body's text once a handle has been dragged from one pixel to another. With `symmetric`, a part on the
/// midline stays there.
std::string dragHandle(const ModelView& view, const Handle& handle, const QPointF& from, const QPointF& to,
                       bool symmetric);
/// What dragging it does.
QString describeHandle(const Handle& handle);
/// The values that it sets, as they are in this view's body.
QString describeValues(const ModelView& view, const Handle& handle);

} // namespace zoo
