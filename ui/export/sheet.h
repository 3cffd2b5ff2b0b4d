#pragma once

#include "ui/export/figure.h"

#include <memory>

namespace zoo {

/// A plot that is dressed for paper.
template <class Kind>
struct Sheet {
    std::shared_ptr<Kind> plot = std::make_shared<Kind>();
    int width;
    int headingHeight;

    Sheet(const Paper& paper, const QString& title, const QString& subtitle)
        : width(paper.width),
          headingHeight(
              plot->dressForPaper(paper.title.value_or(subtitle.isEmpty() ? title : title + "\n" + subtitle),
                                  paper.typeSize(), width))
    {
    }

    /// `height` is under the heading. `data` is whatever the plot points to, which has to live as long as it
    /// does.
    Figure figure(int height, const std::shared_ptr<const void>& data = {}) const
    {
        const QSize size(width, std::min(Paper::kTallest, headingHeight + height));
        return {size, [own = plot, size, data](QCPPainter& painter, double /*resolution*/) {
                    own->paintFigure(painter, size);
                }};
    }
};
} // namespace zoo
