"""The peer of the page benchmark: a lab's main picture made the usual way. `?lab=` is kernels, forest or line."""

import plotly.graph_objects as go
import streamlit as st


def surface_page(lab):
    import numpy as np
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.svm import SVC

    from byhand.data.datasets import datasets

    frame = datasets()["moons"].table(500, 0.2, 0).frame
    X, y = frame[["x1", "x2"]].to_numpy(), (frame["class"] == "B").to_numpy(dtype=int)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    xs, ys = (np.linspace(column.min() - 0.3, column.max() + 0.3, 200) for column in X.T)
    grid = np.column_stack([np.tile(xs, 200), np.repeat(ys, 200)])
    if lab == "forest":
        value = st.slider("Trees", 1, 200, int(st.query_params["n_estimators"]))
        z = RandomForestClassifier(value, random_state=0).fit(X, y).predict_proba(grid)[:, 1]
    else:
        value = st.select_slider("C", [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200], 0.1)
        z = SVC(C=value, gamma=1).fit(X, y).decision_function(grid)
    contour = go.Contour(x=xs, y=ys, z=z.reshape(200, 200), showscale=False)
    points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
    st.plotly_chart(go.Figure([contour, points], {"title": {"text": str(value)}}))


if st.query_params["lab"] == "line":
    st.plotly_chart(go.Figure(go.Scatter(y=[1, 3, 2]), {"title": {"text": "line"}}))
else:
    surface_page(st.query_params["lab"])
