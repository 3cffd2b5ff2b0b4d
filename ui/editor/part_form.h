#pragma once

#include "core/body/body_edits.h"
#include "ui/editor/body_document.h"

#include <QWidget>

class QComboBox;
class QVBoxLayout;

namespace zoo {

/// The fields of one `[[part]]`. Each applies as it is changed.
class PartForm : public QWidget {
    Q_OBJECT
public:
    explicit PartForm(BodyDocument& document, QWidget* parent = nullptr);

    void showPlan(int plan);
    /// Makes one undoable edit of the part. Returns false, having signalled why, if it would spoil the body.
    bool apply(const QString& label, const std::function<void(PartEdit&)>& change, bool merge = false);

signals:
    void refused(const QString& reason);

private:
    using Read = std::function<double(const PartPlan&)>;
    using Write = std::function<void(PartEdit&, PartPlan, double)>;
    using Condition = std::function<bool(const PartPlan&)>;
    struct Field {
        QString label; ///< Above it. A tick box may do without.
        QString tip;
        QWidget* box;
        int width = 1; ///< Its share of the row.
        Condition applies;
    };

    QWidget* number(const QString& name, const NumberRange& range, const Read& read, const Write& write);
    QComboBox* choice(const QString& name, const QStringList& items, const Read& read, const Write& write);
    QWidget* tick(const QString& name, const QString& text, const Read& read, const Write& write);
    void addRow(const std::vector<Field>& fields, const Condition& applies = {});
    void showOnlyIf(QWidget* widget, const Condition& applies);
    void write(const QString& name, const Write& change, double value, bool merge);

    void addShapeRows(QWidget* name);
    void addPlacementRows();
    void addAxisRows(size_t axis);
    void addSensorRows();

    BodyDocument& m_document;
    QVBoxLayout* m_rows;
    int m_plan = 0;
    std::optional<PartPlan> m_shown;
    std::vector<std::function<void(const PartPlan&)>> m_updates;
};

} // namespace zoo
