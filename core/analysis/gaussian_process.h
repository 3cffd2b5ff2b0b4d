#pragma once

#include <Eigen/Core>

namespace zoo {

/// The Matérn 5/2 correlation of two points that are this many length scales apart.
double maternCorrelation(double distance);

/// A normal belief about the values at a fixed set of points, which each observation sharpens.
class GaussianProcess {
public:
    GaussianProcess(Eigen::VectorXd mean, Eigen::VectorXd variance);

    /// `covariance` is the prior's, of every point with this one, and `noise` the observation's variance.
    void observe(int point, double value, const Eigen::VectorXd& covariance, double noise);

    const Eigen::VectorXd& mean() const { return m_mean; }
    Eigen::VectorXd deviation() const { return m_variance.cwiseMax(0).cwiseSqrt(); }

private:
    Eigen::VectorXd m_mean;
    Eigen::VectorXd m_variance;
    /// A column for each observation. The covariance is the prior's, less this times its transpose.
    Eigen::MatrixXd m_explained;
};

} // namespace zoo
