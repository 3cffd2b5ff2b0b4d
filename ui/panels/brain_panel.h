#pragma once

#include "ui/panels/trial_panel.h"

namespace zoo {

/// A live diagram of any brain that can describe its wiring. Clicking a sensor cuts it.
class BrainPanel : public TrialPanel {
    Q_OBJECT
public:
    explicit BrainPanel(Bench& bench, QWidget* parent = nullptr);

    /// Where a node of the brain's wiring is drawn.
    QPointF nodePosition(int node) const;

protected:
    void showTrial() override;
    void showTime() override { update(); }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Slot {
        int row;
        int rows; ///< In its layer.
    };

    double nodeRadius(int node) const;
    bool canSilence(int node) const;
    bool isSilenced(int node) const;
    double activity(int node) const;
    std::optional<int> nodeAt(const QPointF& point) const;
    QString describeNode(int node) const;
    void paintSynapse(QPainter& painter, const Wiring::Synapse& synapse) const;
    void paintNode(QPainter& painter, int node) const;
    void paintName(QPainter& painter, const QRectF& room, Qt::Alignment side, const std::string& name) const;
    void paintKey(QPainter& painter) const;

    Interventions m_injuries; ///< Those that it can have.
    Wiring m_wiring;          ///< With only the synapses that are drawn.
    size_t m_allSynapses = 0;
    std::vector<Slot> m_slots;
    int m_firstLayer = 0; ///< Below 0 with a decision network.
    int m_layers = 1;
    int m_labelWidth = 0;
};

} // namespace zoo
