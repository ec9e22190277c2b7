// Stand-ins for the parts of Unity that the package uses, with Unity's signatures. They do
// just enough to run it: objects hold components, and a transform only moves its children.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public enum HideFlags { None = 0, HideInHierarchy = 1 }

    public class Object
    {
        string ownName = "";

        public string name
        {
            get { return (this as Component)?.gameObject.name ?? ownName; }
            set { ownName = value; }
        }

        public HideFlags hideFlags { get; set; }

        public static void DestroyImmediate(Object obj) { }

        public static void Destroy(Object obj) => (obj as GameObject).transform.SetParent(null, false);

        // The copy has the fields that Unity would serialize, and those that refer into the original refer into the copy.
        public static T Instantiate<T>(T original, Transform parent) where T : Object
        {
            var copies = new Dictionary<object, object>();
            GameObject copy = Duplicate(original as GameObject, parent, copies);
            copy.name += "(Clone)";
            Func<object, object> map = value => value != null && copies.ContainsKey(value) ? copies[value] : value;
            foreach (KeyValuePair<object, object> pair in copies.Where(p => p.Key is Component && !(p.Key is Transform)))
                foreach (FieldInfo field in pair.Key.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
                {
                    if (pair.Key is MonoBehaviour && !field.IsPublic && !field.IsDefined(typeof(SerializeField))) continue;
                    object value = field.GetValue(pair.Key);
                    var list = (value as Object[])?.Clone() as Object[];
                    for (int i = 0; i < list?.Length; i++) list[i] = (Object)map(list[i]);
                    field.SetValue(pair.Value, list ?? map(value));
                }
            return copy as T;
        }

        static GameObject Duplicate(GameObject original, Transform parent, Dictionary<object, object> copies)
        {
            var copy = new GameObject(original.name) { layer = original.layer };
            copies[original] = copy;
            copy.SetActive(original.activeSelf);
            copy.transform.SetParent(parent, false);
            copy.transform.localPosition = original.transform.localPosition;
            foreach (Component c in original.components.Skip(1)) copies[c] = copy.AddComponent(c.GetType());
            foreach (Transform child in original.transform.children) Duplicate(child.gameObject, copy.transform, copies);
            return copy;
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;

        public void SetActive(bool value) => activeSelf = value;

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var added = (Component)Activator.CreateInstance(componentType);
            added.gameObject = this;
            components.Add(added);
            return added;
        }

        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>().FirstOrDefault();

        public T[] GetComponentsInChildren<T>() =>
            components.OfType<T>().Concat(transform.children.SelectMany(c => c.GetComponentsInChildren<T>())).ToArray();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();
    }

    public class Behaviour : Component
    {
        public bool isActiveAndEnabled => gameObject.activeSelf;
    }

    public class MonoBehaviour : Behaviour { }

    public class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();

        public Transform parent { get; private set; }
        public int childCount => children.Count;
        public Vector3 localPosition { get; set; }

        public Vector3 position
        {
            get { return parent == null ? localPosition : parent.TransformPoint(localPosition); }
            set { localPosition = parent == null ? value : parent.InverseTransformPoint(value); }
        }

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            this.parent?.children.Remove(this);
            this.parent = parent;
            parent?.children.Add(this);
        }

        public Vector3 TransformPoint(Vector3 position) => position + this.position;
        public Vector3 InverseTransformPoint(Vector3 position) => position - this.position;
        public Vector3 TransformVector(Vector3 vector) => vector;
        public Vector3 InverseTransformVector(Vector3 vector) => vector;
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }

        public static Vector2 zero => new Vector2();

        public bool Equals(Vector2 other) => x == other.x && y == other.y;

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public sealed class SerializeField : Attribute { }

    public sealed class HideInInspector : Attribute { }

    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
        public RequireComponent(Type requiredComponent, Type requiredComponent2) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { this.order = order; }
        public int order { get; }
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }
}
